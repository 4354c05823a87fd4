"""Each method's errors as `[dataset, unit, cell]` arrays. A unit is a learner, or a pair of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import PathLike, read_table
from curvecast._helpers.text import counted
from curvecast.curves import Curves
from curvecast.methods.contract import pick
from curvecast.study.grid.picks import binary_error
from curvecast.study.terms import PREDICTION_KEYS, SCORE_NAMES

PICKS_AT_ONCE = 10_000_000


@dataclass
class Errors:
    """A study's curves, and the files of predictions and of picks that each method wrote.

    Arrays are placed by label, so neither the order of rows nor how they were sharded can change a result.
    """

    curves: Curves
    files: Mapping[str, tuple[PathLike, PathLike]]
    ties: str = "last"
    _known: dict[tuple[str, str], Array] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        curves = self.curves
        self.datasets, self.learners = (pd.Index(pd.unique(curves.dataset)), pd.Index(np.unique(curves.learner)))
        self.families = curves.family[np.unique(curves.dataset_index, return_index=True)[1]]
        self.anchors = curves.anchors
        self._from, self._to = np.triu_indices(len(self.anchors), 1)
        self.segments, self.targets = self.anchors[self._from], self.anchors[self._to]
        self.first, self.second = np.triu_indices(len(self.learners), 1)
        self.scores = np.full((len(self.datasets), len(self.learners), len(self.anchors)), np.nan)
        self.scores[curves.dataset_index, self.learners.get_indexer(curves.learner)] = curves.scores_at(self.anchors)

    def of(self, subject: str, metric: str, cells: Array | slice = slice(None)) -> Array:
        """The errors of a method, or for `A vs B` the difference. NaN where there is no value."""
        if " vs " in subject:
            first, second = subject.split(" vs ")
            difference = self.of(first, metric, cells)
            difference -= self.of(second, metric, cells)
            return difference
        if metric == "absolute_error":
            if (subject, metric) not in self._known:
                self._known[subject, metric] = np.abs(self.column(subject, "prediction") - self.truth)
            return self._known[subject, metric][..., cells].copy()
        if (subject, "halves") not in self._known:  # a byte each: on a large study these fill the memory
            picks = self._picks(subject)
            for block, order in zip(picks, self.order, strict=True):
                block[:] = np.fmin(2 * binary_error(block, order[:, self._to], order[:, self._from], self.ties), 3)
            self._known[subject, "halves"] = picks.astype(np.uint8)
        halves = self._known[subject, "halves"][..., cells]
        errors = np.multiply(halves, 0.5, dtype=np.float32)
        np.putmask(errors, halves == 3, np.nan)
        if metric == "risk":
            errors *= self.gaps.take(self._to[cells], axis=2)
        return errors

    @property
    def facts(self) -> dict[str, str]:
        """What counts, in words for a title."""
        at_target = np.count_nonzero(~np.isnan(self.scores[..., -1]).all(axis=1))
        return {
            "datasets": counted(len(self.datasets), "dataset"),
            "datasets_at_target": counted(int(at_target), "dataset"),
            "learners": counted(len(self.learners), "learner"),
            "target": f"{self.anchors[-1]:.10g}",
            "score": SCORE_NAMES.get(self.curves.metric.name, self.curves.metric.name),
        }

    @property
    def to_last_anchor(self) -> Array:
        """The cells whose target is the largest, one for each segment."""
        return np.flatnonzero(self.targets == self.anchors[-1])

    @property
    def from_two_anchors(self) -> Array:
        """The cells in which every method is defined, under every setting."""
        return self.segments > self.anchors[0]

    @property
    def truth(self) -> Array:
        return self.scores.take(self._to, axis=2)

    @property
    def last(self) -> Array:
        return self.scores.take(self._from, axis=2)

    @cached_property
    def order(self) -> Array:
        """`[dataset, pair, anchor]` true picks."""
        return pick(self.scores[:, self.first], self.scores[:, self.second])

    @cached_property
    def gaps(self) -> Array:
        return np.abs(self.scores[:, self.first] - self.scores[:, self.second]).astype(np.float32)

    def column(self, method: str, name: str) -> Array:
        """One numeric column of a method's predictions, as `[dataset, learner, cell]`."""
        table = read_table(self.files[method][0], [*PREDICTION_KEYS, name])
        values = np.full((len(self.datasets), len(self.learners), len(self.segments)), np.nan)
        values[self._places(table)] = table[name]
        return values

    def _picks(self, method: str) -> Array:
        path = self.files[method][1]
        dataset, learner, cell = self._places(read_table(path, PREDICTION_KEYS))
        picks = np.full((len(self.datasets), len(self.first), len(self.segments)), np.nan, np.float32)
        order = np.argsort(learner.astype(np.int16), kind="stable")
        dataset, learner, cell = dataset[order], learner[order], cell[order]
        # The pairs (learner, later rival) are consecutive, so each row needs one base position.
        base = np.searchsorted(self.first, learner) - learner - 1
        place = (dataset * len(self.first) + base) * len(self.segments) + cell
        rivals = np.arange(len(self.learners))
        for batch in np.array_split(rivals, min(len(rivals), 1 + len(place) * len(rivals) // PICKS_AT_ONCE)):
            table = read_table(path, [f"vs_{name}" for name in self.learners[batch]])
            for rival, (_, values) in zip(batch, table.items(), strict=True):
                earlier = slice(np.searchsorted(learner, rival))
                picks.reshape(-1)[place[earlier] + rival * len(self.segments)] = values.to_numpy()[order[earlier]]
        return picks

    def _places(self, table: pd.DataFrame) -> tuple[Array, Array, Array]:
        segment, target = (np.searchsorted(self.anchors, table[name].to_numpy()) for name in ("segment", "target"))
        cell = np.searchsorted(self._from, np.arange(len(self.anchors)))[segment] + target - segment - 1
        codes, names = pd.factorize(table["learner"])
        return self.datasets.get_indexer(table["dataset"]), self.learners.get_indexer(names)[codes], cell


def mean(values: Array, axis: int = 0) -> Array:
    """The mean of the values that exist, summed in float64; NaN, without a warning, where there are none."""
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.add.reduce(values, axis, np.float64, where=known) / known.sum(axis)


def cell_means(values: Array) -> Array:
    """Over datasets first, then over learners or pairs."""
    return mean(mean(values))


def load_errors(
    curves: PathLike, methods: Sequence[str], predictions: Sequence[PathLike], picks: Sequence[PathLike], ties: str
) -> Errors:
    return Errors(Curves.load(curves), dict(zip(methods, zip(predictions, picks, strict=True), strict=True)), ties)
