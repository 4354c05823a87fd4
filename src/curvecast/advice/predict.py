"""What will it score with N rows?"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array
from curvecast.advice.answers import answered
from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.advice.forecasting import Forecaster, in_parts
from curvecast.advice.inputs import Sizes, as_sizes
from curvecast.advice.reference import read_inputs
from curvecast.curves import Curves
from curvecast.methods.contract import Forecast, Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.wording.sentences import Wording


def predict(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    at: Sizes,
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
    """Forecast each curve's score at one or more sizes, with an interval.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    at : number, str, or a sequence of them
        Sizes such as 20000 or "20k"; where the curves' sizes are shares, 2 or "200%".
    method : str or callable, default "learned"
        A method's name, or a function from a `Task` to a `Forecast` of `curvecast.methods.contract`.
    level : float, default 0.9
        How often an interval should hold the truth; at most 0.99.
    reference : optional
        Whole curves from similar, finished projects, in any form that `data` takes. Forecasts and intervals adapt to
        them, as far as they prove relevant.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    DataFrame
        A row for each curve and size, in the input's units: dataset, learner, size, prediction, lower, upper, method.
        As for each question, its ``attrs`` say how the input was read ("reading"), give the answer in sentences
        ("answer"), and say where the evidence is thin ("caveats").

    Examples
    --------
    >>> from curvecast import predict
    >>> forecast = predict([500, 1000, 2000, 4000], [0.71, 0.78, 0.83, 0.86], at=8000)
    >>> forecast["prediction"].round(2).item()
    0.88
    """
    curves, similar = read_inputs(locals())
    forecaster, sizes = Forecaster(method, level, similar), as_sizes(at, curves)
    tables = [forecast_table(part, sizes, forecaster, forecaster(part, sizes)) for part in in_parts(curves)]
    table = pd.concat(tables, ignore_index=True).assign(method=forecaster.name)
    return answered(table, curves, similar, Wording(curves, level).predicted(table), sizes.max())


def forecast_table(curves: Curves, sizes: Array, forecaster: Forecaster, forecast: Forecast) -> pd.DataFrame:
    """A row for each curve and size."""
    count, to_user = sizes.shape[-1], curves.metric.to_user
    lower, upper = np.sort(to_user(np.stack(forecaster.band(forecast))), axis=0)
    sizes = np.broadcast_to(sizes, lower.shape).ravel()
    return pd.DataFrame(
        {
            "dataset": np.repeat(curves.dataset, count),
            "learner": np.repeat(curves.learner, count),
            "size": sizes if curves.shares or (sizes % 1).any() else sizes.astype(int),
            "prediction": to_user(forecast.prediction).ravel(),
            "lower": lower.ravel(),
            "upper": upper.ravel(),
        }
    )
