"""How many rows to reach this score?"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array, interpolate_rows
from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.advice.forecasting import HORIZON, Forecaster, in_parts
from curvecast.advice.inputs import Size, as_goal, as_sizes
from curvecast.advice.predict import with_reading
from curvecast.curves import Curves
from curvecast.methods.contract import LEVELS, Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.reading.reader import read_curves

ALONG = np.linspace(0, 1, 49) ** 1.5  # where to look between the last size and the largest, on a log scale


def needed(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    goal: float | str,
    max_size: Size | None = None,
    method: str | Method = DEFAULT_METHOD,
    level: float = DEFAULT_LEVEL,
    metric: str | Metric | None = None,
    better: Better | None = None,
    size: str | None = None,
    score: Columns | None = None,
    learner: str | None = None,
    dataset: str | None = None,
    train: str | None = None,
    stderr: str | None = None,
    where: Where | None = None,
    ignore: Columns | None = None,
    unit: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Find the size at which each curve reaches a goal, with an interval.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    goal : float or str
        A score in the input's units, or with a percent sign.
    max_size : number or str, optional
        The largest size to consider; by default 100 times the last.
    method, level
        As for `predict`.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    DataFrame
        A row for each curve: dataset, learner, goal, size, lower, upper, probability. A size that is not reached by
        `max_size` is NaN, and `probability` is the chance of reaching the goal by then.

    Examples
    --------
    >>> from curvecast import needed
    >>> answer = needed([500, 1000, 2000, 4000], [0.71, 0.78, 0.83, 0.86], goal=0.88)
    >>> 6000 < answer["size"].item() < 10_000
    True
    """
    curves = read_curves(
        data,
        scores,
        metric=metric,
        better=better,
        size=size,
        score=score,
        learner=learner,
        dataset=dataset,
        train=train,
        stderr=stderr,
        where=where,
        ignore=ignore,
        unit=unit,
        decimal=decimal,
    )
    forecaster = Forecaster(method, level)
    goal = as_goal(goal, curves)
    tables = [
        sizes_needed(part, curves.metric.from_user(goal), largest_considered(part, max_size), forecaster)
        for part in in_parts(curves)
    ]
    table = pd.concat(tables, ignore_index=True)
    table.insert(2, "goal", goal)
    return with_reading(table, curves)


def largest_considered(curves: Curves, max_size: Size | None) -> Array:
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
        # A pilot may have been lucky, so what it reached may yet need more rows.
        sure = reached & (curves.pilot_errors is None or worse[:, 0] >= goal)
        found[1, reached], found[2, sure] = since[reached], since[sure]
        best = forecast.quantiles.max(axis=1)
        below = interpolate_rows(goal[:, None], best, np.tile(LEVELS, (len(curves), 1)))[0][:, 0]
        probability = np.where(reached & (curves.pilot_errors is None), 1.0, 1 - below)
    found = np.where(curves.counted, np.ceil(found.round(6)), found)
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
