"""The points and the forecast of each curve as one table, ready to draw."""

import numpy as np
import pandas as pd

from curvecast.advice.forecasting import FARTHEST, Forecaster
from curvecast.advice.predict import forecast_table
from curvecast.curves import Curves

POINTS = 40


def outlook(curves: Curves, largest: float, forecaster: Forecaster) -> pd.DataFrame:
    """Rows with `measured` and `stderr` are the input; the others have `prediction`, `lower` and `upper`."""
    last, metric = curves.last_sizes[:, None], curves.metric
    sizes = last * np.clip(largest / last, 1, FARTHEST) ** np.linspace(0, 1, POINTS)
    points = curves.to_table()
    points = points.assign(measured=metric.to_user(points["score"]), stderr=points["stderr"] * abs(metric.factor))
    forecast = forecast_table(curves, sizes, forecaster, forecaster(curves, sizes))
    table = pd.concat([points[["dataset", "learner", "size", "measured", "stderr"]], forecast], ignore_index=True)
    return table.assign(
        **{name: metric.as_spoken(table[name]) for name in ("measured", "prediction", "lower", "upper")}
    )
