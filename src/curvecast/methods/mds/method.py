"""MDS (Leite and Brazdil): follow the same learner's most similar curves on other datasets.

A learner that the reference lacks follows the most similar curves of any learner.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.threads import available_threads, thread_map
from curvecast.curves import SHARE, UNITS_OF_TIME, Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Forecast, Task, compare_predictions, pick
from curvecast.methods.mds.candidates import Candidates
from curvecast.methods.mds.neighbours import average_nearest, measure_candidates
from curvecast.methods.mds.reference import shipped_reference
from curvecast.methods.options import MdsOptions
from curvecast.methods.shared.weights import anchor_weights

MOST_DISTANCES_AT_ONCE = 2**18


@dataclass(frozen=True)
class Search:
    candidates: Candidates
    options: MdsOptions

    def run(self, curves: Curves, owners: Array, targets: Array, pairs: Array) -> tuple[Array, Array, Array]:
        """For segments that share their sizes, and their `[curve, target]` targets but for those they skip.

        Returns means `[pair, 2, target]`; the last pair's neighbours `[target, k]`; and scales `[curve, candidate]`.
        """
        length, slots = curves.lengths[:1], self.candidates.slots(curves)
        weights = anchor_weights(self.options.weights, length, length[0])[0]
        scores, seen = curves.scores[:, : len(weights)].copy(), self.candidates.at(curves.sizes[0, : len(weights)])
        ahead = self.candidates.at(np.fmax.reduce(targets)).transpose(0, 2, 1).copy()
        reach = targets.shape[1] - np.cumprod(np.isnan(targets[:, ::-1]), axis=1).sum(axis=1)
        distances = np.where(owners[:, None] == self.candidates.owners, np.inf, 0.0)
        scales = (weights[:, None] * seen * seen).sum(axis=1)[slots]
        measure_candidates(scores, slots, seen, weights, self.options.scale == "before", distances, scales)
        if self.options.scale == "none":
            scales[:] = 1
        nearest, means = np.zeros((targets.shape[1], self.options.k), int), np.zeros((len(pairs), 2, targets.shape[1]))
        average_nearest(pairs, slots, reach, distances, scales, ahead, nearest, means)
        return means, nearest, scales


def forecast(task: Task, options: MdsOptions) -> Forecast:
    segments, reference = task.segments, shipped_reference() if task.reference is None else task.reference
    _check_comparable(segments, reference)
    owners, reference_owners = _owner_codes(segments, reference, options.exclude)
    asked, pooled = ~np.isnan(task.targets), ~pd.Index(segments.learner).isin(reference.learner)
    # With the gaps filled, curves that differ only in which targets they skip can share a search.
    sizes = np.hstack([segments.sizes, np.where(asked, task.targets, np.fmax.reduce(task.targets))])
    searches = {
        kind: Search(Candidates.of(reference, reference_owners, sizes, kind, options.interpolate), options)
        for kind in np.unique(pooled)
    }
    prediction, paired = np.full(asked.shape, np.nan), np.zeros(len(task.pairs), bool)
    picks = np.full((len(task.pairs), asked.shape[1]), np.nan, np.float32)

    def predict(part: Array) -> None:
        place = np.full(len(segments), -1)
        place[part] = np.arange(len(part))
        inside = np.flatnonzero((place[task.pairs] >= 0).all(axis=1) & ~pooled[part[0]])
        pairs = np.vstack([np.column_stack([place[part]] * 2), place[task.pairs[inside]]])
        columns = np.flatnonzero(asked[part].any(axis=0))
        search, targets = searches[pooled[part[0]]], task.targets[np.ix_(part, columns)]
        means = search.run(segments[part], owners[part], targets, pairs)[0]
        prediction[np.ix_(part, columns)] = means[: len(part), 0]
        picks[np.ix_(inside, columns)] = pick(means[len(part) :, 0], means[len(part) :, 1])
        paired[inside] = True

    candidates = max(len(search.candidates.owners) for search in searches.values())
    thread_map(predict, _parts(segments.dataset_index, np.column_stack([sizes, pooled]), candidates))
    picks[~paired] = compare_predictions(prediction, task.pairs[~paired])
    picks[~asked[task.pairs[:, 0]]] = np.nan
    return Forecast(np.where(asked, prediction, np.nan), picks)


def scaled_neighbours(task: Task, options: MdsOptions) -> Curves:
    """The curves, scaled, whose mean is the prediction for a task of one segment and one target."""
    segment, reference = task.segments, task.reference
    assert reference is not None
    reference = reference[reference.learner == segment.learner[0]]
    owner, owners = _owner_codes(segment, reference, options.exclude)
    search = Search(Candidates.of(reference, owners, np.c_[segment.sizes, task.targets], False, False), options)
    means, nearest, scales = search.run(segment, owner, task.targets, np.zeros((1, 2), int))
    chosen = [] if np.isnan(means).any() else nearest[0]
    return replace(reference[chosen], scores=reference.scores[chosen] * scales[0, chosen, None])


def _check_comparable(segments: Curves, reference: Curves) -> None:
    if segments.unit != reference.unit and segments.unit in (SHARE, *UNITS_OF_TIME):
        problem = "sizes given as shares" if segments.shares else f"sizes in {segments.unit}"
    elif segments.metric.bounded != reference.metric.bounded:
        problem = "scores without a range" if segments.metric.open_ended else "losses"
    else:
        return
    raise CurvecastError(f"MDS cannot apply to {problem}: it matches scores at real sizes. Use another method.")


def _owner_codes(segments: Curves, reference: Curves, exclude: str) -> tuple[Array, Array]:
    """Codes that are equal where a reference curve may not be a segment's neighbour."""
    labels = "family" if exclude == "family" else "dataset"
    codes = pd.factorize(np.concatenate([getattr(c, labels).astype(object) for c in (segments, reference)]))[0]
    return codes[: len(segments)], codes[len(segments) :]


def _parts(dataset: Array, keys: Array, candidates: int) -> list[Array]:
    """Curves with equal rows of keys, in parts of bounded size that keep rivals together and all threads busy."""
    size = max(1, min(MOST_DISTANCES_AT_ONCE // candidates, -(-len(keys) // available_threads())))
    parts = []
    for members in pd.DataFrame(np.nan_to_num(keys)).groupby(list(range(keys.shape[1])), sort=False).indices.values():
        parts += np.split(members, np.unique(np.searchsorted(dataset[members], dataset[members][size::size])))
    return [part for part in parts if len(part)]
