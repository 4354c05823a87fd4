"""Users' rows, split so that a test score is one that new rows will get."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.exceptions import CurvecastError
from curvecast.measuring.sample import MOST_HELD_OUT, Split
from curvecast.measuring.ties import Ties

FOLDS, VALID = 5, 0.05  # so that five repeats test on every row
FIRST_CUT, LATER = 0.6, 0.15  # in time: the least share of the rows that is earlier, and the share that is held out


@dataclass(frozen=True)
class Splitter:
    ties: Ties
    classes: Array  # a code for each row
    seed: int

    @property
    def rows_per_group(self) -> float | None:
        return len(self.ties.units) / (self.ties.units.max() + 1) if self.ties.grouped else None

    def draw(self, repeats: int, largest: int = 0, folds: int | None = None) -> list[Split]:
        """Fewer rows are held out if that leaves `largest` for training."""
        count = len(self.classes)
        if self.ties.times is not None:
            first = np.clip(largest / count + 0.01, FIRST_CUT, 0.9)
            cuts = np.linspace(max(first, 1 - LATER), first, repeats)
            return [self._in_time(self.ties.times, cut, repeat) for repeat, cut in enumerate(cuts)]
        fewest = FOLDS if largest <= 0.74 * count else 2 * FOLDS
        folds = min(folds or max(fewest, ceil(count / MOST_HELD_OUT)), self.ties.units.max() + 1)
        splits = []
        for repeat in range(repeats):
            if repeat % folds == 0:
                units = self._units_by_class(np.arange(count), np.random.default_rng([self.seed, repeat]))
                fold = (np.argsort(units) % folds)[self.ties.units]
            splits.append(self.around(np.flatnonzero(fold == repeat % folds), repeat))
        return splits

    def around(self, test: Array, repeat: int) -> Split:
        """Every row that is not tied to these may be trained on."""
        return self._split(np.flatnonzero(~np.isin(self.ties.units, self.ties.units[test])), test, repeat)

    def as_given(self, pairs: Iterable[tuple[Array, Array]]) -> list[Split]:
        rows = np.arange(len(self.classes))
        return [self._split(rows[train], rows[test], repeat) for repeat, (train, test) in enumerate(pairs)]

    def _in_time(self, times: Array, cut: float, repeat: int) -> Split:
        units, random = self.ties.units, np.random.default_rng([self.seed, repeat])
        start = max(np.quantile(times, cut, method="higher"), times.min() + 1)
        end = max(start, np.quantile(times, min(1, cut + LATER), method="higher"))
        later, earlier = np.flatnonzero((times >= start) & (times <= end)), np.flatnonzero(times < start)
        if np.isin(units[earlier], units[later]).mean() > 0.5:  # groups that span the time are shared out
            later = later[np.isin(units[later], self._units_by_class(later, random)[::3])]
        later = self._shuffled(later, random)[: 2 * MOST_HELD_OUT]
        if len(later) < 2:
            raise CurvecastError("Too few rows are later than the others. Choose a finer column for --time.")
        train = self._shuffled(earlier[~np.isin(units[earlier], units[later])], random)
        valid, test = np.split(later, [ceil(len(later) / 5)])
        return self._by_whole_groups(Split(train, valid, test))

    def _split(self, rest: Array, test: Array, repeat: int) -> Split:
        rest = self._shuffled(rest, np.random.default_rng([self.seed, repeat, 1]))
        wanted = min(max(2, int(VALID * len(self.classes))), MOST_HELD_OUT)
        starts = np.flatnonzero(np.diff(self.ties.units[rest])) + 1
        if len(starts) < 2:
            raise CurvecastError("Too few rows are left for training, once those tied to the test rows are left out.")
        cut = starts[min(int(np.searchsorted(starts, wanted)), len(starts) - 2)]
        train = self._shuffled(rest[cut:], np.random.default_rng([self.seed, repeat, 2]))
        return self._by_whole_groups(Split(train, rest[:cut], test))

    def _by_whole_groups(self, split: Split) -> Split:
        if not self.rows_per_group:
            return split
        ends = np.flatnonzero(np.diff(self.ties.units[split.train], append=-1)) + 1
        return replace(split, group_ends=ends, rows_per_group=self.rows_per_group)

    def _units_by_class(self, rows: Array, random: np.random.Generator) -> Array:
        """The units of these rows: by class, and within it at random."""
        units = random.permutation(pd.unique(self.ties.units[rows]))
        return units[np.argsort(self._class_of_units[units], kind="stable")]

    @cached_property
    def _class_of_units(self) -> Array:
        classes = np.zeros(self.ties.units.max() + 1, self.classes.dtype)
        classes[self.ties.units] = self.classes
        return classes

    def _shuffled(self, rows: Array, random: np.random.Generator) -> Array:
        """Unit by unit, and so that any first few have the classes in proportion, the two commonest from the start."""
        units = self._units_by_class(rows, random)
        _, first, which, counts = np.unique(
            self._class_of_units[units], return_index=True, return_inverse=True, return_counts=True
        )
        within = np.arange(len(units)) - first[which]
        offset = random.random(len(counts))
        offset[np.argsort(-counts)[:2]] = 0
        place = np.zeros(self.ties.units.max() + 1, int)
        place[units[np.argsort((within + offset[which]) / counts[which], kind="stable")]] = np.arange(len(units))
        return rows[np.argsort(place[self.ties.units[rows]], kind="stable")]
