"""Which learner will be best?"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from curvecast.advice.forecasting import DEFAULT_METHOD, Forecaster, at_normal_deviates, in_parts
from curvecast.advice.inputs import as_curves, as_sizes
from curvecast.advice.predict import forecast_table
from curvecast.arrays import Array
from curvecast.curves import Curves
from curvecast.errors import CurvecastError
from curvecast.methods.contract import Forecast

BLOCKS, DRAWS_IN_BLOCK = 20, 100


def compare(
    data: Any,
    scores: Any = None,
    *,
    at: Any,
    method: str = DEFAULT_METHOD,
    level: float = 0.9,
    metric: str | None = None,
    **columns: str,
) -> pd.DataFrame:
    """Each dataset's learners at one size, the best first. The input is as for `predict`.

    Columns: dataset, learner, prediction, lower, upper, probability_best.
    """
    curves, forecaster = as_curves(data, scores, metric, **columns), Forecaster(method, level)
    size = as_sizes(at, curves)
    if len(size) > 1:
        raise CurvecastError("Learners are compared at one size. Give one.")
    tables = []
    for part in in_parts(curves):
        forecast = forecaster(part, size)
        table = forecast_table(part, size, forecaster, forecast).assign(
            probability_best=probability_best(part, forecast)
        )
        tables.append(table.iloc[np.lexsort([-forecast.prediction[:, 0], part.dataset_index])])
    return pd.concat(tables, ignore_index=True).drop(columns="size")


def probability_best(curves: Curves, forecast: Forecast) -> Array:
    if forecast.quantiles is None or forecast.loadings is None:
        return np.full(len(curves), np.nan)
    dataset = curves.dataset_index
    starts, wins = np.flatnonzero(np.diff(dataset, prepend=-1)), np.zeros(len(curves))
    for scores in possible_scores(curves, forecast):
        leads = scores == np.maximum.reduceat(scores, starts)[dataset]
        wins += (leads / np.add.reduceat(leads, starts, dtype=np.float32)[dataset]).sum(axis=1, dtype=float)
    return wins / np.add.reduceat(wins, starts)[dataset]


def possible_scores(curves: Curves, forecast: Forecast) -> Iterator[Array]:
    """Blocks of `[curve, draw]` scores at the first target. Learners of one dataset tend to surprise together.

    The draws are seeded, and the same for every dataset, so an answer does not depend on what else is in the file.
    """
    assert forecast.quantiles is not None and forecast.loadings is not None
    loadings, dataset = forecast.loadings[:, 0], curves.dataset_index
    place, factors = np.arange(len(curves)) - np.searchsorted(dataset, dataset), loadings.shape[1]
    own = np.sqrt(1 - (loadings**2).sum(axis=1, keepdims=True).clip(max=1))
    for block in range(BLOCKS):
        noise = np.random.default_rng(block).standard_normal((factors + place.max() + 1, DRAWS_IN_BLOCK), np.float32)
        deviates = loadings @ noise[:factors] + own * noise[factors + place]
        yield at_normal_deviates(forecast.quantiles[:, 0], np.hstack([deviates, -deviates]))
