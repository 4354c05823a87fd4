"""The curves that MDS may follow, laid out for its search."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves

BEYOND = (1e-100, 1e100)  # sizes that no curve reaches, so that every size has an anchor on either side


@dataclass(frozen=True)
class Candidates:
    """A slot is a learner, and a candidate a dataset. Pooled, there is one slot, and every curve is a candidate."""

    learners: pd.Index | None  # of the slots; None if pooled
    owners: Array  # [candidate]: the dataset or family
    anchors: Array
    scores: Array  # [slot, anchor, candidate]

    @classmethod
    def of(cls, reference: Curves, owners: Array, sizes: Array, pooled: bool, interpolate: bool) -> "Candidates":
        """Ready to be read at any of `sizes`."""
        anchors = np.unique(sizes[~np.isnan(sizes)])
        if interpolate:  # the reference's own sizes on either side: there are few, however many are asked for
            known = np.r_[BEYOND[0], reference.anchors, BEYOND[1]]
            anchors = known[np.unique(_either_side(known, anchors))]
        slot, learners = (np.zeros(len(reference), int), None) if pooled else pd.factorize(pd.Index(reference.learner))
        candidate = np.arange(len(reference)) if pooled else reference.dataset_index
        scores = np.full((slot.max() + 1, len(anchors), candidate.max() + 1), np.nan)
        scores[slot, :, candidate] = reference.scores_at(anchors, interpolate)
        return cls(learners, owners[np.unique(candidate, return_index=True)[1]], anchors, scores)

    def slots(self, curves: Curves) -> Array:
        return np.zeros(len(curves), int) if self.learners is None else self.learners.get_indexer(curves.learner)

    def at(self, sizes: Array) -> Array:
        """`[slot, size, candidate]` scores, linear in log size between anchors."""
        left, right = _either_side(self.anchors, sizes)
        scores = self.scores.take(left, axis=1)
        if (left != right).any():
            gap = np.log(self.anchors[right] / self.anchors[left])
            share = np.log(sizes / self.anchors[left]) / np.where(gap > 0, gap, np.inf)
            scores += share[:, None] * (self.scores.take(right, axis=1) - scores)
        return scores


def _either_side(anchors: Array, sizes: Array) -> tuple[Array, Array]:
    return np.searchsorted(anchors, sizes, "right") - 1, np.searchsorted(anchors, sizes)
