"""Last: the curve stays where it is."""

import numpy as np

from curvecast.methods.contract import Forecast, Task, compare_predictions


def forecast(task: Task) -> Forecast:
    prediction = np.where(np.isnan(task.targets), np.nan, task.segments.last_scores[:, None])
    return Forecast(prediction, compare_predictions(prediction, task.pairs))
