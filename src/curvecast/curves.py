"""The one data type: learning curves, LCDB's and users' alike."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array, interpolate_rows, points_at_or_before
from curvecast._helpers.files import PathLike, read_table, write_table
from curvecast.metrics import ACCURACY, Metric

SHARE = "share"
UNITS_OF_TIME = ("minutes", "hours", "days")
CURVE_KEYS = ["dataset", "learner"]
POINT_KEYS = [*CURVE_KEYS, "size"]
# Each [curve, point] array of Curves, and its column in a long table.
COLUMNS = {"sizes": "size", "scores": "score", "train_scores": "train_score", "stderrs": "stderr"}


@dataclass(frozen=True)
class Curves:
    """Learning curves, sorted by dataset and then by learner. `read_curves` makes them, and every function takes them.

    Parameters
    ----------
    dataset, family, learner : array of shape (curves,)
        Each curve's names. Datasets of one family are versions of the same data.
    sizes, scores, train_scores, stderrs : array of shape (curves, points)
        Sizes ascend, and NaN pads each row at its end. Scores are on curvecast's scale, where higher is better.
    metric : Metric
        Converts scores to the user's scale.
    unit : str
        What a size counts, in the plural; or "share", for fractions of some full set.
    reading : str
        One line on how the input was read.
    pilot_errors : array of shape (curves,), optional
        How far a whole curve would move with another sample of rows, as a standard error.
    rows_per_group : float, optional
        Where the rows come in groups, such as a patient's visits.

    Examples
    --------
    >>> from curvecast import read_curves
    >>> curves = read_curves([100, 200, 400], [0.6, 0.7, 0.75])
    >>> curves.up_to(200).last_scores.tolist()
    [0.7]
    """

    dataset: Array
    family: Array
    learner: Array
    sizes: Array
    scores: Array
    train_scores: Array
    stderrs: Array
    metric: Metric = ACCURACY
    unit: str = "rows"
    reading: str = ""
    pilot_errors: Array | None = None
    rows_per_group: float | None = None

    @classmethod
    def from_table(cls, table: pd.DataFrame, metric: Metric = ACCURACY, unit: str = "rows") -> Curves:
        """From one row for each dataset, learner and size; other columns are optional."""
        table = table.sort_values(POINT_KEYS)
        curve = table.groupby(CURVE_KEYS, sort=False).ngroup().to_numpy()
        first = np.flatnonzero(np.diff(curve, prepend=-1))
        point = np.arange(len(table)) - first[curve]
        arrays: dict[str, Any] = {}
        for field, column in COLUMNS.items():
            arrays[field] = np.full((len(first), point.max(initial=0) + 1), np.nan)
            if column in table:
                arrays[field][curve, point] = table[column]
        heads = table.iloc[first]
        family = heads["family" if "family" in table else "dataset"].astype(str).to_numpy()
        labels = heads["dataset"].to_numpy(), family, heads["learner"].to_numpy()
        if "pilot_error" in table:
            arrays["pilot_errors"] = table["pilot_error"].groupby(curve).last().fillna(0).to_numpy()
        return cls(*labels, **arrays, metric=metric, unit=unit)

    def to_table(self) -> pd.DataFrame:
        curve, point = np.nonzero(~np.isnan(self.sizes))
        labels = {name: getattr(self, name)[curve] for name in ("dataset", "family", "learner")}
        values = {column: getattr(self, field)[curve, point] for field, column in COLUMNS.items()}
        return pd.DataFrame(labels | values)

    def save(self, path: PathLike) -> None:
        table = self.to_table()
        table.attrs = {"metric": asdict(self.metric), "unit": self.unit}
        write_table(table, path)

    @classmethod
    def load(cls, path: PathLike) -> Curves:
        table = read_table(path)
        return cls.from_table(table, Metric(**table.attrs["metric"]), table.attrs["unit"])

    def __len__(self) -> int:
        return len(self.dataset)

    def __getitem__(self, which: Array | slice | list[int]) -> Curves:
        """The curves chosen by a mask, a slice or indices."""
        fields = ["dataset", "family", "learner", *COLUMNS] + ["pilot_errors"] * (self.pilot_errors is not None)
        return replace(self, **{field: getattr(self, field)[which] for field in fields})

    @property
    def shares(self) -> bool:
        return self.unit == SHARE

    @property
    def counted(self) -> Array:
        """Whether each curve's sizes count single things, as rows do and hours or shares do not."""
        return np.logical_and(~(self.sizes % 1 > 0).any(axis=1), self.unit not in (SHARE, *UNITS_OF_TIME))

    @property
    def lengths(self) -> Array:
        return np.count_nonzero(~np.isnan(self.sizes), axis=1)

    @property
    def last_sizes(self) -> Array:
        return self.sizes[np.arange(len(self)), self.lengths - 1]

    @property
    def last_scores(self) -> Array:
        return self.scores[np.arange(len(self)), self.lengths - 1]

    @property
    def constant(self) -> Array:
        """Whether each curve has one score at several sizes, as a dummy baseline has."""
        moves = np.abs(self.scores - self.scores[:, :1]) > 1e-6 * np.abs(self.scores[:, :1])  # by more than rounding
        return ~moves.any(axis=1) & (self.lengths > 1)

    @property
    def rising(self) -> Array:
        """Whether each curve gains over three or more sizes, and never falls on the way."""
        never_falls = ~(np.diff(self.scores) < 0).any(axis=1)
        return never_falls & (self.lengths > 2) & (self.last_scores > self.scores[:, 0])

    @property
    def anchors(self) -> Array:
        """Every size that some curve has."""
        return np.unique(self.sizes[~np.isnan(self.sizes)])

    @property
    def dataset_index(self) -> Array:
        return pd.factorize(self.dataset)[0]

    def up_to(self, size: float | Array) -> Curves:
        """The segments that end at `size` (one for all, or one for each), with all that follows removed."""
        seen = self.sizes <= np.reshape(size, (-1, 1))
        width = max(1, seen.sum(axis=1).max(initial=0))
        kept: dict[str, Any] = {f: np.where(seen, getattr(self, f), np.nan)[:, :width] for f in COLUMNS}
        return replace(self, **kept)

    def scores_at(self, sizes: Array, interpolate: bool = False) -> Array:
        """`[curve, size]` scores, NaN where a curve lacks the size; or linear in log size between its points."""
        sizes = np.broadcast_to(sizes, (len(self), np.shape(sizes)[-1]))
        if interpolate:
            inside = (sizes >= self.sizes[:, :1]) & (sizes <= self.last_sizes[:, None])
            (scores,) = interpolate_rows(np.log(sizes), np.log(self.sizes), self.scores)
            return np.where(inside, scores, np.nan)
        point = points_at_or_before(sizes, self.sizes)
        rows = np.arange(len(self))[:, None]
        return np.where(self.sizes[rows, point] == sizes, self.scores[rows, point], np.nan)

    def rival_pairs(self) -> Array:
        """`[pair, 2]` indices of every two curves on one dataset, the earlier one first."""
        group = self.dataset_index
        later = np.searchsorted(group, group, side="right") - np.arange(len(self)) - 1
        first = np.repeat(np.arange(len(self)), later)
        second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(later) - later, later)
        return np.column_stack([first, second])
