"""How many rows to reach this score?"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array
from curvecast.advice.answers import answered
from curvecast.advice.defaults import DEFAULT_LEVEL, EVEN_ODDS
from curvecast.advice.forecasting import HORIZON, Forecaster, in_parts
from curvecast.advice.inputs import Size, as_assurance, as_goal, as_sizes
from curvecast.advice.paths import path_at, share_above
from curvecast.advice.reference import read_inputs
from curvecast.advice.smoothing import smoothed
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.wording.sentences import Wording

ALONG = np.linspace(0, 1, 49) ** 1.5  # where to look between the last size and the largest, on a log scale
ROUNDING = 1e-12


def needed(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    goal: float | str,
    assurance: float | str = EVEN_ODDS,
    max_size: Size | None = None,
    method: str | Method = DEFAULT_METHOD,
    level: float = DEFAULT_LEVEL,
    reference: CurveData | None = None,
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
    assurance : float or str, default 0.5
        The chance of reaching the goal at the size that is given, such as 0.8 or "80%".
    max_size : number or str, optional
        The largest size to consider; by default 100 times the last.
    method, level, reference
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
    curves, similar = read_inputs(locals())
    forecaster = Forecaster(method, level, similar)
    goal, assurance = as_goal(goal, curves), as_assurance(assurance)
    tables = [
        sizes_needed(part, curves.metric.from_user(goal), largest_considered(part, max_size), forecaster, assurance)
        for part in in_parts(curves)
    ]
    table = pd.concat(tables, ignore_index=True)
    table.insert(2, "goal", goal)
    sentences = Wording(curves, level, goal).needed(table, largest_considered(curves, max_size), assurance)
    return answered(table, curves, similar, sentences, table["size"].to_numpy())


def largest_considered(curves: Curves, max_size: Size | None) -> Array:
    return (
        HORIZON * curves.last_sizes
        if max_size is None
        else np.maximum(as_sizes(max_size, curves)[0], curves.last_sizes)
    )


def sizes_ahead(curves: Curves, largest: Array) -> Array:
    """`[curve, size]`, from the last size to the largest."""
    last = curves.last_sizes[:, None]
    return last * (largest[:, None] / last) ** ALONG


def sizes_needed(
    curves: Curves, goal: float | Array, largest: Array, forecaster: Forecaster, assurance: float = EVEN_ODDS
) -> pd.DataFrame:
    """Where the path with this assurance meets the goal; and where the edges of the band do."""
    goal, sizes = np.broadcast_to(goal, len(curves)), sizes_ahead(curves, largest)
    forecast = forecaster(curves, sizes)
    worse, better = forecaster.band(forecast)
    if forecast.quantiles is None and assurance != EVEN_ODDS:
        raise CurvecastError(f"{forecaster.name} gives no intervals, and so no assurance. Use the method learned.")
    assured = forecast.prediction if forecast.quantiles is None else path_at(forecast.quantiles, 1 - assurance)
    table, now = pd.DataFrame({"dataset": curves.dataset, "learner": curves.learner}), forecast.prediction[:, 0]
    for column, path in {"size": assured, "lower": better, "upper": worse}.items():
        found = first_crossing(sizes, path, goal)
        if (there := path[:, 0] >= goal - ROUNDING).any():
            past = smoothed(curves[there], now[there])
            found[there] = _since_when(past.sizes, past.scores + (path[:, 0] - now)[there, None], goal[there])
        table[column] = np.where(curves.counted, np.ceil(found.round(6)), found)
    table["probability"] = np.nan if forecast.quantiles is None else share_above(forecast.quantiles.max(axis=1), goal)
    return table


def _since_when(sizes: Array, scores: Array, goal: Array) -> Array:
    """Where each row last rose through a goal that it meets at its end."""
    short = goal[:, None] - 2 * ROUNDING
    dips_later = np.cumsum((scores < short)[:, ::-1], axis=1)[:, ::-1] > 0
    return first_crossing(sizes, np.where(dips_later, np.minimum(scores, short - ROUNDING), scores), short[:, 0])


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
