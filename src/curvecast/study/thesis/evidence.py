"""What the claims are tested on: a study's errors, and its way of getting intervals."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.study.grid.bootstrap import (
    Estimate,
    family_resamples,
    interval,
    jackknife_interval,
    ratio,
    resampled_cells,
    resampled_overall,
)
from curvecast.study.grid.errors import Errors
from curvecast.study.grid.means import as_published
from curvecast.study.thesis.crossings import crossing_counts


@dataclass(frozen=True)
class Evidence:
    """Each method returns a row for each resample, the data as they are first. `estimate` turns that into an interval.

    Means over cells count only the `counted` ones. Methods that are `blind_at_one_anchor` have no value there.
    """

    errors: Errors
    resamples: Array
    estimate: Callable[[Array], Estimate]
    counted: Array
    blind_at_one_anchor: tuple[str, ...] = ()

    @classmethod
    def over_families(cls, errors: Errors, draws: int, counted: Array, blind: tuple[str, ...]) -> "Evidence":
        return cls(errors, family_resamples(errors.families, draws), interval, counted, blind)

    @classmethod
    def by_jackknife(cls, errors: Errors, counted: Array, blind: tuple[str, ...]) -> "Evidence":
        """The datasets are copies of one, each without a part of its fits; the whole is last."""
        return cls(errors, np.eye(len(errors.datasets), dtype=np.float32)[::-1], jackknife_interval, counted, blind)

    def cells(self, subject: str, metric: str, which: Array) -> Array:
        """`[resample, cell]`"""
        return resampled_cells(self._values(subject, metric, which), self.resamples)

    def mean(self, subject: str, metric: str, which: Array) -> Array:
        return resampled_overall(self._values(subject, metric, which & self.counted), self.resamples)

    def at(self, subject: str, metric: str, segment: int) -> Array:
        """From one segment to the last anchor."""
        cell = (self.errors.segments == segment) & (self.errors.targets == self.errors.anchors[-1])
        return resampled_overall(self._values(subject, metric, cell), self.resamples)

    def crossing_share(self) -> Array:
        """`[resample, segment]`"""
        counts = crossing_counts(self.errors, "Last").sum(axis=3)
        return ratio(counts[..., 1], counts.sum(axis=2), self.resamples)

    def recognised(self, method: str, crossed: int) -> Array:
        """`[resample, segment]`: of the pairs that cross (1) or do not (0), the share that the method calls right."""
        counts = crossing_counts(self.errors, method)[:, :, crossed]
        shares = ratio(counts[..., crossed], counts.sum(axis=2), self.resamples)
        if method in self.blind_at_one_anchor:
            shares[:, 0] = np.nan
        return shares

    def _values(self, subject: str, metric: str, which: Array) -> Array:
        values = as_published(self.errors, subject, metric, which)
        if set(subject.split(" vs ")) & set(self.blind_at_one_anchor):
            values[..., ~self.errors.from_two_anchors[which]] = np.nan
        return values
