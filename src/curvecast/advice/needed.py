"""How many rows to reach this score?"""

from typing import Any

import numpy as np
import pandas as pd

from curvecast.advice.forecasting import DEFAULT_METHOD, HORIZON, Forecaster, in_parts
from curvecast.advice.inputs import as_curves, as_goal, as_sizes
from curvecast.arrays import Array, interpolate_rows
from curvecast.curves import Curves
from curvecast.methods.contract import LEVELS

ALONG = np.linspace(0, 1, 49) ** 1.5  # where to look between the last size and the largest, on a log scale


def needed(
    data: Any,
    scores: Any = None,
    *,
    goal: float | str,
    max_size: Any = None,
    method: str = DEFAULT_METHOD,
    level: float = 0.9,
    metric: str | None = None,
    **columns: str,
) -> pd.DataFrame:
    """The size at which each curve reaches the goal, with an interval. The input is as for `predict`.

    Sizes up to `max_size` are considered, by default 100 times the last. One that is not reached by then is NaN,
    and `probability` is the chance of reaching the goal by then.
    Columns: dataset, learner, goal, size, lower, upper, probability.
    """
    curves, forecaster = as_curves(data, scores, metric, **columns), Forecaster(method, level)
    goal = as_goal(goal, curves)
    tables = [
        sizes_needed(part, curves.metric.from_user(goal), largest_considered(part, max_size), forecaster)
        for part in in_parts(curves)
    ]
    table = pd.concat(tables, ignore_index=True)
    table.insert(2, "goal", goal)
    return table


def largest_considered(curves: Curves, max_size: Any) -> Array:
    return (
        HORIZON * curves.last_sizes
        if max_size is None
        else np.maximum(as_sizes(max_size, curves)[0], curves.last_sizes)
    )


def sizes_needed(curves: Curves, goal: float | Array, largest: Array, forecaster: Forecaster) -> pd.DataFrame:
    """The interval's ends are where the better and the worse edge of the forecast's band reach the goal."""
    goal, last = np.broadcast_to(goal, len(curves)), curves.last_sizes[:, None]
    sizes = last * (largest[:, None] / last) ** ALONG
    forecast = forecaster(curves, sizes)
    worse, better = forecaster.band(forecast)
    found = np.stack([first_crossing(sizes, scores, goal) for scores in (forecast.prediction, better, worse)])
    probability = np.full(len(curves), np.nan)
    reached = curves.last_scores >= goal - 1e-12
    # Already there: since the curve last rose through the goal.
    dips = np.cumsum((curves.scores < goal[:, None] - 1e-12)[:, ::-1], axis=1)[:, ::-1]
    since = first_crossing(
        curves.sizes, np.where(dips > 0, np.minimum(curves.scores, goal[:, None] - 1e-9), curves.scores), goal - 1e-12
    )
    found[0, reached] = since[reached]
    if forecast.quantiles is not None:
        found[1:, reached] = since[reached]
        best = forecast.quantiles.max(axis=1)
        below = interpolate_rows(goal[:, None], best, np.tile(LEVELS, (len(curves), 1)))[0][:, 0]
        probability = np.where(reached, 1.0, 1 - below)
    found = found if curves.shares else np.ceil(found.round(6))
    return pd.DataFrame(
        {
            "dataset": curves.dataset,
            "learner": curves.learner,
            **dict(zip(("size", "lower", "upper"), found, strict=True)),
            "probability": probability,
        }
    )


def first_crossing(sizes: Array, scores: Array, goal: Array) -> Array:
    """Where each row first reaches its goal, linear in log size between points; NaN if it never does."""
    reached, rows = scores >= goal[:, None], np.arange(len(goal))
    after = reached.argmax(axis=1)
    before = np.maximum(after - 1, 0)
    rise = scores[rows, after] - scores[rows, before]
    share = (goal - scores[rows, before]) / np.where(rise > 0, rise, np.inf)
    return np.where(
        reached.any(axis=1), sizes[rows, before] * (sizes[rows, after] / sizes[rows, before]) ** share, np.nan
    )
