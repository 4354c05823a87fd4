"""Which learner will be best?"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array
from curvecast.advice.answers import answered
from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.advice.forecasting import Forecaster, in_parts
from curvecast.advice.inputs import Size, as_sizes
from curvecast.advice.paths import possible_scores
from curvecast.advice.predict import forecast_table
from curvecast.advice.reference import read_inputs
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Forecast, Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.wording.sentences import Wording


def compare(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    at: Size,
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
    """Rank each dataset's learners by their forecasts at one size.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    at : number or str
        The size, such as 20000 or "20k".
    method, level, reference
        As for `predict`.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    DataFrame
        Each dataset's best learner first: dataset, learner, prediction, lower, upper, probability_best.

    Examples
    --------
    >>> from curvecast import compare
    >>> curves = {"size": [100, 200, 400], "forest": [0.65, 0.73, 0.79], "linear": [0.78, 0.8, 0.8]}
    >>> compare(curves, at=5000)["learner"].tolist()
    ['forest', 'linear']
    """
    curves, similar = read_inputs(locals())
    forecaster, target = Forecaster(method, level, similar), as_sizes(at, curves)
    if len(target) > 1:
        raise CurvecastError("Learners are compared at one size. Give one.")
    tables = []
    for part in in_parts(curves):
        forecast = forecaster(part, target)
        table = forecast_table(part, target, forecaster, forecast)
        table["probability_best"] = probability_best(part, forecast)
        tables.append(table.iloc[np.lexsort([-forecast.prediction[:, 0], part.dataset_index])])
    table = pd.concat(tables, ignore_index=True).drop(columns="size")
    return answered(table, curves, similar, Wording(curves, level).compared(table, target[0]), target[0])


def probability_best(curves: Curves, forecast: Forecast) -> Array:
    if forecast.quantiles is None or forecast.loadings is None:
        return np.full(len(curves), np.nan)
    dataset = curves.dataset_index
    starts, wins = np.flatnonzero(np.diff(dataset, prepend=-1)), np.zeros(len(curves))
    for scores in possible_scores(curves, forecast):
        leads = scores == np.maximum.reduceat(scores, starts)[dataset]
        wins += (leads / np.add.reduceat(leads, starts, dtype=np.float32)[dataset]).sum(axis=1, dtype=float)
    return wins / np.add.reduceat(wins, starts)[dataset]
