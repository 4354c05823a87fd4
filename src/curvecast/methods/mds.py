"""MDS (Leite and Brazdil): follow the same learner's most similar curves on other datasets.

A learner that the reference lacks follows the most similar curves of any learner.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from curvecast.curves import Array, Curves
from curvecast.errors import CurvecastError
from curvecast.files import DATA
from curvecast.fitting.weights import anchor_weights
from curvecast.methods.contract import Forecast, Task, compare_predictions
from curvecast.methods.neighbours import average_nearest, measure_candidates
from curvecast.metrics import pick
from curvecast.threads import available_threads, thread_map

MOST_DISTANCES_AT_ONCE = 2**18


@dataclass(frozen=True)
class Search:
    """The candidates for segments that share their sizes. A slot is a learner's place among them."""

    k: int
    scale: str
    weights: Array
    learners: pd.Index | None  # None: one slot, for any learner
    owners: Array  # [candidate]: the dataset or family
    seen: Array  # [slot, point, candidate]
    ahead: Array  # [slot, candidate, target]
    norms: Array  # [slot, candidate]: Σ w·y′²

    def run(self, curves: Curves, owners: Array, pairs: Array) -> tuple[Array, Array, Array]:
        """Means `[pair, 2, target]`; the last pair's neighbours `[target, k]`; scales `[curve, candidate]`."""
        slots = np.zeros(len(curves), int) if self.learners is None else self.learners.get_indexer(curves.learner)
        scores = np.ascontiguousarray(curves.scores[:, : len(self.weights)])
        distances, scales = np.where(owners[:, None] == self.owners, np.inf, 0.0), self.norms[slots]
        measure_candidates(scores, slots, self.seen, self.weights, self.scale == "before", distances, scales)
        if self.scale == "none":
            scales[:] = 1
        targets = self.ahead.shape[2]
        nearest, means = np.zeros((targets, self.k), int), np.empty((len(pairs), 2, targets))
        average_nearest(pairs, slots, distances, scales, self.ahead, nearest, means)
        return means, nearest, scales


def prepare_search(
    reference: Curves, owners: Array, seen: Array, ahead: Array, pooled: bool, k: int, weights: str, scale: str
) -> Search:
    """`seen` and `ahead` are the reference's `[curve, size]` scores on the segment and at the targets."""
    slot, learners = (np.zeros(len(reference), int), None) if pooled else pd.factorize(pd.Index(reference.learner))
    candidate = np.arange(len(reference)) if pooled else reference.dataset_index
    shape = slot.max() + 1, candidate.max() + 1
    dense_seen, dense_ahead = (np.full((*shape, seen.shape[1]), np.nan), np.full((*shape, ahead.shape[1]), np.nan))
    dense_seen[slot, candidate], dense_ahead[slot, candidate] = seen, ahead
    candidate_owners = np.empty(shape[1], int)
    candidate_owners[candidate] = owners
    point_weights = anchor_weights(weights, np.array([seen.shape[1]]), seen.shape[1])[0]
    norms = (point_weights * dense_seen * dense_seen).sum(axis=2)
    by_point = np.ascontiguousarray(dense_seen.transpose(0, 2, 1))
    return Search(k, scale, point_weights, learners, candidate_owners, by_point, dense_ahead, norms)


def owner_codes(segments: Curves, reference: Curves, exclude: str) -> tuple[Array, Array]:
    """Codes that are equal where a reference curve may not be a segment's neighbour."""
    labels = "family" if exclude == "family" else "dataset"
    codes = pd.factorize(np.concatenate([getattr(c, labels).astype(object) for c in (segments, reference)]))[0]
    return codes[: len(segments)], codes[len(segments) :]


def forecast(
    task: Task,
    k: int = 4,
    weights: str = "exponential",
    scale: str = "after",
    exclude: str = "self",
    interpolate: bool = False,
) -> Forecast:
    segments, reference = task.segments, shipped_reference() if task.reference is None else task.reference
    if segments.shares != reference.shares or segments.metric.bounded != reference.metric.bounded:
        problem = "sizes given as shares" if segments.shares != reference.shares else "losses"
        raise CurvecastError(f"MDS cannot apply to {problem}: it matches scores at real sizes. Use another method.")
    owners, reference_owners = owner_codes(segments, reference, exclude)
    prediction = np.full(task.targets.shape, np.nan)
    paired = np.zeros(len(task.pairs), bool)
    picks = np.full((len(task.pairs), task.targets.shape[1]), np.nan, np.float32)
    unknown = ~pd.Index(segments.learner).isin(reference.learner)

    for members, targets in _alike(segments, task.targets, unknown):
        sizes, pooled = segments.sizes[members[0]], unknown[members[0]]
        seen, ahead = (reference.scores_at(at[~np.isnan(at)], interpolate) for at in (sizes, targets))
        search = prepare_search(reference, reference_owners, seen, ahead, pooled, k, weights, scale)
        columns = np.flatnonzero(~np.isnan(targets))

        def predict(part: Array, search: Search = search, columns: Array = columns) -> None:
            place = np.full(len(segments), -1)
            place[part] = np.arange(len(part))
            inside = np.flatnonzero((place[task.pairs] >= 0).all(axis=1) & (search.learners is not None))
            pairs = np.vstack([np.column_stack([place[part]] * 2), place[task.pairs[inside]]])
            means = search.run(segments[part], owners[part], pairs)[0]
            prediction[np.ix_(part, columns)] = means[: len(part), 0]
            picks[np.ix_(inside, columns)] = pick(means[len(part) :, 0], means[len(part) :, 1])
            paired[inside] = True

        thread_map(predict, _whole_datasets(segments, members, len(search.owners)))

    asked = ~np.isnan(task.targets)
    picks[~paired] = compare_predictions(prediction, task.pairs[~paired])
    picks[~asked[task.pairs[:, 0]]] = np.nan
    return Forecast(np.where(asked, prediction, np.nan), picks)


def scaled_neighbours(task: Task, k: int, weights: str, scale: str, exclude: str) -> Curves:
    """The curves, scaled, whose mean is the prediction for a task of one segment and one target."""
    segment, reference = task.segments, task.reference
    assert reference is not None
    reference = reference[reference.learner == segment.learner[0]]
    owner, owners = owner_codes(segment, reference, exclude)
    seen, ahead = reference.scores_at(segment.sizes[0]), reference.scores_at(task.targets[0])
    search = prepare_search(reference, owners, seen, ahead, False, k, weights, scale)
    means, nearest, scales = search.run(segment, owner, np.zeros((1, 2), int))
    chosen = nearest[0, : 0 if np.isnan(means).any() else k]
    return replace(reference[chosen], scores=reference.scores[chosen] * scales[0, chosen, None])


def _alike(segments: Curves, targets: Array, unknown: Array) -> list[tuple[Array, Array]]:
    """Groups of curves that can share one search, each with its targets."""
    common = np.fmax.reduce(targets, axis=0)
    filled = np.where(np.isnan(targets), common, targets)
    keys = np.nan_to_num(np.column_stack([segments.sizes, filled, unknown]))
    groups = pd.DataFrame(keys).groupby(list(range(keys.shape[1])), sort=False).indices
    return [(members, filled[members[0]]) for members in groups.values()]


def _whole_datasets(segments: Curves, members: Array, candidates: int) -> list[Array]:
    """Parts of bounded size, at least one for each thread, that keep rivals together."""
    size = max(1, min(MOST_DISTANCES_AT_ONCE // candidates, -(-len(members) // available_threads())))
    dataset = segments.dataset_index[members]
    known = np.searchsorted(dataset, dataset[size::size])
    return [part for part in np.split(members, np.unique(known)) if len(part)]


@cache
def shipped_reference() -> Curves:
    return Curves.load(DATA / "lcdb_curves.parquet")
