"""The rows that measuring needs, and how each pair of seeds splits them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import PathLike, atomic, intact
from curvecast.exceptions import CurvecastError

HELD_OUT, MOST_HELD_OUT = 0.1, 5000
FEWEST_ROWS = 30


@dataclass(frozen=True)
class Split:
    train: Array  # in random order: a training set of n rows is the first n
    valid: Array
    test: Array


@dataclass(frozen=True)
class Sample:
    features: Any  # an array, or a DataFrame
    labels: Array
    splits: dict[tuple[int, int], Split]
    digest: str  # of the whole table, so that stored fits are never taken for those of other rows

    @property
    def training_rows(self) -> int:
        return len(self.splits[0, 0].train)

    def save(self, path: PathLike) -> None:
        with atomic(path) as scratch:
            joblib.dump(self, scratch)

    @staticmethod
    def load(path: PathLike) -> "Sample":
        """Mapped into memory, so that the jobs on a node share one copy of the rows."""
        with intact(path):
            return joblib.load(path, mmap_mode="r")


def draw_sample(
    labels: Array,
    take: Callable[[Array], Any],
    digest: str,
    outer_seeds: int,
    inner_seeds: int,
    largest: int,
    stratify: bool = True,
) -> Sample:
    """`take` returns the features of ascending row numbers: a huge table is never loaded whole."""
    if len(labels) < FEWEST_ROWS:
        raise CurvecastError(f"Only {len(labels)} rows have a label; a curve needs at least {FEWEST_ROWS}.")
    classes = pd.factorize(labels)[0] if stratify else np.zeros(len(labels), int)
    classes = classes.astype(np.min_scalar_type(classes.max()))
    parts = {}
    for outer in range(outer_seeds):
        test, rest = _hold_out(np.arange(len(labels), dtype=np.int32), classes, [outer])
        for inner in range(inner_seeds):
            valid, train = _hold_out(rest, classes, [outer, inner, 1])
            parts[outer, inner] = train[:largest].copy(), valid, test
    used = np.unique(np.concatenate([rows for part in parts.values() for rows in part]))
    splits = {
        seeds: Split(*(np.searchsorted(used, rows).astype(np.int32) for rows in part)) for seeds, part in parts.items()
    }
    return Sample(take(used), labels[used], splits, digest)


def sample_table(
    features: Any, labels: Array, outer_seeds: int, inner_seeds: int, largest: int, classes: bool = True
) -> Sample:
    if len(labels) != features.shape[0]:
        raise CurvecastError(f"There are {features.shape[0]} rows of features and {len(labels)} labels.")
    rows = getattr(features, "iloc", features)
    # A DataFrame's pickle depends on how it was built; these depend on its contents alone.
    is_table = isinstance(features, pd.DataFrame)
    contents = (
        (list(features.columns), pd.util.hash_pandas_object(features, index=False).to_numpy()) if is_table else features
    )
    digest = joblib.hash((contents, pd.util.hash_array(labels.astype(object)), classes))
    return draw_sample(labels, lambda used: rows[used], digest, outer_seeds, inner_seeds, largest, classes)


def _hold_out(rows: Array, classes: Array, seed: list[int]) -> tuple[Array, Array]:
    """A stratified share, and the rest in random order. Unlike scikit-learn's split, it takes classes of one row."""
    random = np.random.default_rng(seed)
    rows = random.permutation(rows)
    count = min(int(HELD_OUT * len(rows)), MOST_HELD_OUT)
    # Evenly spaced picks along the rows sorted by class take from each class in proportion.
    picks = ((np.arange(count) + random.random()) * len(rows) / count).astype(int)
    chosen = np.argsort(classes[rows], kind="stable")[picks]
    return rows[chosen], random.permutation(np.delete(rows, chosen))
