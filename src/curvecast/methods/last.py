"""Last: the curve stays where it is."""

from curvecast.methods.contract import Forecast, Task, compare_predictions


def forecast(task: Task) -> Forecast:
    prediction = task.last_scores
    return Forecast(prediction, compare_predictions(prediction, task.pairs))
