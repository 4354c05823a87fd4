"""What will it score with N rows?"""

from typing import Any

import numpy as np
import pandas as pd

from curvecast.advice.forecasting import DEFAULT_METHOD, Forecaster, in_parts
from curvecast.advice.inputs import as_curves, as_sizes
from curvecast.arrays import Array
from curvecast.curves import Curves
from curvecast.methods.contract import Forecast


def predict(
    data: Any,
    scores: Any = None,
    *,
    at: Any,
    method: str = DEFAULT_METHOD,
    level: float = 0.9,
    metric: str | None = None,
    **columns: str,
) -> pd.DataFrame:
    """Each curve's score at one or more sizes, with an interval, in the input's units.

    `data` is a path, a DataFrame, sizes (with `scores`), or the result of scikit-learn's `learning_curve`.
    `size=`, `score=`, `learner=`, `dataset=`, `train=` and `stderr=` name columns whose names do not tell.
    Columns: dataset, learner, size, prediction, lower, upper, method.
    """
    curves, forecaster = as_curves(data, scores, metric, **columns), Forecaster(method, level)
    sizes = as_sizes(at, curves)
    tables = [forecast_table(part, sizes, forecaster, forecaster(part, sizes)) for part in in_parts(curves)]
    return pd.concat(tables, ignore_index=True).assign(method=forecaster.method)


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
