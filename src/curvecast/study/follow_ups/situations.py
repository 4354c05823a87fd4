"""Which method wins where: by learner and distance, by difficulty, and when all learners are ranked at once."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.study.grid.bootstrap import family_resamples, interval, ratio, resampled_means, scalar_interval
from curvecast.study.grid.errors import Errors, mean
from curvecast.study.grid.means import tidy

DIFFICULTY_EDGES = (0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 1.01)


def by_learner(errors: Errors, draws: int) -> pd.DataFrame:
    """Absolute error by the ratio of target to segment, from two anchors or more; and where MDS takes the lead.

    `lead_changes_at` is the smallest ratio from which MDS is best at every larger one, and is empty if there is none.
    """
    cells, methods = errors.from_two_anchors, list(errors.files)
    resamples = family_resamples(errors.families, draws)
    half_octaves = np.round(2 * np.log2(errors.targets / errors.segments)[cells])
    steps = np.unique(half_octaves)
    ratios = 2 ** (steps / 2)
    by_cell = [resampled_means(errors.of(method, "absolute_error", cells), resamples) for method in methods]
    values = np.stack([np.stack([mean(v[..., half_octaves == step], 2) for step in steps], 2) for v in by_cell], 3)
    winner = np.nan_to_num(values, nan=np.inf).argmin(axis=3)  # [resample, learner, ratio]
    table = _with_intervals(values, learner=errors.learners, ratio=ratios, method=methods)

    leads = tidy((winner[1:] == winner[0]).mean(axis=0), learner=errors.learners, ratio=ratios)
    leads = leads.rename(columns={"value": "best_in_share_of_resamples"}).assign(
        best=np.take(methods, winner[0].ravel())
    )
    led = np.cumprod(winner[..., ::-1] == methods.index("MDS"), axis=2).sum(axis=2)
    change = np.append(ratios, np.inf)[len(ratios) - led]
    ends = np.quantile(change[1:], [0.025, 0.975], axis=0, method="nearest")
    changes = {"lead_changes_at": change[0], "lead_changes_lower": ends[0], "lead_changes_upper": ends[1]}
    changes = pd.DataFrame({"learner": errors.learners, **changes}).replace(np.inf, np.nan)
    return table.merge(leads).merge(changes)


def difficulty(errors: Errors, draws: int) -> pd.DataFrame:
    """Absolute error in bands of two measures: the change still to come, and the change over the last step seen."""
    cells, resamples = errors.from_two_anchors, family_resamples(errors.families, draws)
    before = errors.scores.take(np.searchsorted(errors.anchors, errors.segments) - 1, axis=2)
    measures = {"hindsight": np.abs(errors.truth - errors.last), "last_step": np.abs(errors.last - before)}
    rows = []
    for method in errors.files:
        error = errors.of(method, "absolute_error", cells)
        for measure, change in measures.items():
            for low, high in pairwise(DIFFICULTY_EDGES):
                inside = (change[..., cells] >= low) & (change[..., cells] < high) & ~np.isnan(error)
                means = ratio(error.sum(axis=(1, 2), where=inside), inside.sum(axis=(1, 2)), resamples)
                labels = {"measure": measure, "from": low, "to": min(high, 1), "method": method}
                rows.append({**labels, **scalar_interval(means), "predictions": inside.sum()})
    return pd.DataFrame(rows).dropna()


def ranking(errors: Errors, draws: int) -> pd.DataFrame:
    """At the largest target: rank correlation with the true order, and the score lost by taking the predicted best."""
    cells, resamples = errors.to_last_anchor, family_resamples(errors.families, draws)
    truth = errors.truth[..., cells]
    values = []
    for method in errors.files:
        predicted = errors.column(method, "prediction")[..., cells]
        actual = np.where(np.isnan(predicted), np.nan, truth)
        first, second = _centred_ranks(predicted), _centred_ranks(actual)
        with np.errstate(invalid="ignore"):
            correlation = mean(first * second, 1) / np.sqrt(mean(first**2, 1) * mean(second**2, 1))
        favourites = np.where(predicted == np.fmax.reduce(predicted, axis=1, keepdims=True), actual, np.nan)
        values.append([correlation, np.fmax.reduce(actual, axis=1) - mean(favourites, 1)])
    resampled = resampled_means(np.moveaxis(np.array(values), 2, 0), resamples)
    return _with_intervals(
        resampled, method=errors.files, measure=("rank_correlation", "top1_regret"), segment=errors.anchors[:-1]
    )


def _centred_ranks(values: Array) -> Array:
    by_learner_last = np.moveaxis(values, 1, 2)
    ranks = pd.DataFrame(by_learner_last.reshape(-1, values.shape[1])).rank(axis=1).to_numpy()
    return np.moveaxis((ranks - mean(ranks, 1)[:, None]).reshape(by_learner_last.shape), 2, 1)


def _with_intervals(resampled: Array, **axes: Iterable[object]) -> pd.DataFrame:
    ends = interval(resampled)
    known = ~np.isnan(ends.value)
    return tidy(ends.value, **axes).assign(lower=ends.lower[known], upper=ends.upper[known])
