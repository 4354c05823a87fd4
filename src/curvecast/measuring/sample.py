"""The rows that measuring needs, and how each pair of seeds splits them in LCDB's protocol."""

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
    # With groups, a size is that many rows on average over the splits: each takes the same number of whole groups.
    group_ends: Array | None = None
    rows_per_group: float = 1.0

    @property
    def largest(self) -> int:
        return len(self.train) if self.group_ends is None else round(len(self.group_ends) * self.rows_per_group)

    def first(self, size: int) -> Array:
        return self.train[: size if self.group_ends is None else self.group_ends[self._groups_in(size) - 1]]

    def nearest_size(self, size: int) -> int:
        return round(self._groups_in(size) * self.rows_per_group)

    def _groups_in(self, size: int) -> int:
        return max(1, round(size / self.rows_per_group))


@dataclass(frozen=True)
class Sample:
    features: Any  # an array, or a DataFrame
    labels: Array
    splits: dict[tuple[int, int], Split]
    digest: str  # of the whole table, so that stored fits are never taken for those of other rows

    @property
    def training_rows(self) -> int:
        return min(split.largest for split in self.splits.values())

    def save(self, path: PathLike) -> None:
        with atomic(path) as scratch:
            joblib.dump(self, scratch)

    @staticmethod
    def load(path: PathLike) -> "Sample":
        """Mapped into memory, so that the jobs on a node share one copy of the rows."""
        with intact(path):
            return joblib.load(path, mmap_mode="r")


def draw_sample(
    labels: Array, take: Callable[[Array], Any], digest: str, outer_seeds: int, inner_seeds: int, largest: int
) -> Sample:
    """`take` returns the features of ascending row numbers: a huge table is never loaded whole."""
    check_enough(labels)
    classes = pd.factorize(labels)[0]
    classes = classes.astype(np.min_scalar_type(classes.max()))
    parts = {}
    for outer in range(outer_seeds):
        test, rest = _hold_out(np.arange(len(labels), dtype=np.int32), classes, [outer])
        for inner in range(inner_seeds):
            valid, train = _hold_out(rest, classes, [outer, inner, 1])
            parts[outer, inner] = train[:largest].copy(), valid, test
    used = np.unique(np.concatenate([rows for part in parts.values() for rows in part]))
    places = {seeds: [np.searchsorted(used, rows).astype(np.int32) for rows in part] for seeds, part in parts.items()}
    splits = {seeds: Split(train, valid, test) for seeds, (train, valid, test) in places.items()}
    return Sample(take(used), labels[used], splits, digest)


def sample_table(features: Any, labels: Array, outer_seeds: int, inner_seeds: int, largest: int) -> Sample:
    digest = digest_of(features, labels)
    return draw_sample(labels, lambda used: rows_of(features, used), digest, outer_seeds, inner_seeds, largest)


def rows_of(features: Any, rows: Array) -> Any:
    return getattr(features, "iloc", features)[rows]


def digest_of(features: Any, labels: Array) -> str:
    # A DataFrame's pickle depends on how it was built; these depend on its contents alone.
    if isinstance(features, pd.DataFrame):
        features = list(features.columns), pd.util.hash_pandas_object(features, index=False).to_numpy()
    return joblib.hash((features, pd.util.hash_array(labels.astype(object)), True))


def check_enough(labels: Array) -> None:
    if len(labels) < FEWEST_ROWS:
        raise CurvecastError(f"Only {len(labels)} rows have a label; a curve needs at least {FEWEST_ROWS}.")


def _hold_out(rows: Array, classes: Array, seed: list[int]) -> tuple[Array, Array]:
    """A stratified share, and the rest in random order. Unlike scikit-learn's split, it takes classes of one row."""
    random = np.random.default_rng(seed)
    rows = random.permutation(rows)
    count = min(int(HELD_OUT * len(rows)), MOST_HELD_OUT)
    # Evenly spaced picks along the rows sorted by class take from each class in proportion.
    picks = ((np.arange(count) + random.random()) * len(rows) / count).astype(int)
    chosen = np.argsort(classes[rows], kind="stable")[picks]
    return rows[chosen], random.permutation(np.delete(rows, chosen))
