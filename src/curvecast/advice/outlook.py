"""The points and the forecast of each curve as one table, ready to draw."""

import numpy as np
import pandas as pd

from curvecast.advice.forecasting import FARTHEST, Forecaster
from curvecast.advice.predict import forecast_table
from curvecast.curves import Curves

POINTS = 40


def outlook(curves: Curves, largest: float, forecaster: Forecaster) -> pd.DataFrame:
    """Rows with `measured` are the input; the others have `prediction`, `lower` and `upper`."""
    last = curves.last_sizes[:, None]
    sizes = last * np.clip(largest / last, 1, FARTHEST) ** np.linspace(0, 1, POINTS)
    measured = curves.to_table().assign(measured=lambda rows: curves.metric.to_user(rows["score"]))
    forecast = forecast_table(curves, sizes, forecaster, forecaster(curves, sizes))
    table = pd.concat([measured[["dataset", "learner", "size", "measured"]], forecast], ignore_index=True)
    scores = ["measured", "prediction", "lower", "upper"]
    return table.assign(**{name: curves.metric.as_spoken(table[name]) for name in scores})
