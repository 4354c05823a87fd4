"""What the candidates may score in the end, and which of them are worth going on with."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.paths import possible_scores
from curvecast.advice.racing.course import Course
from curvecast.curves import Curves
from curvecast.metrics import Metric

CLEARLY = 0.001  # the least lead that matters, in units of `_room`
SPLIT_NOISE = 0.65  # a candidate's own luck on one test row, in units of `_room`
GUESS_COUNTS_AS = 4  # degrees of freedom, beside the noise that the splits show
DISTRUST = 0.3  # of the forecast gain: a candidate that is held back by its settings gains less than a learner does
DRAWS = 2000


@dataclass(frozen=True)
class Standing:
    """Each array has a row for each candidate, in the scorer's numbers."""

    scores: Array
    predictions: Array
    bands: Array  # [candidate, 2]
    draws: Array  # [candidate, draw]: possible final scores
    margin: float

    def contenders(self, risk: float) -> tuple[list[int], Array]:
        """Who goes on, the leader first; and each other's chance of clearly beating all of those.

        They are added one by one, so that of many candidates that are alike only a few go on.
        """
        chosen = [int(self.predictions.argmax())]
        best = self.draws[chosen[0]]
        while True:
            chances = (self.draws > best + self.margin).mean(axis=1)
            if chances.max() < risk or not chances.any():
                return chosen, chances
            chosen.append(int(chances.argmax()))
            best = np.maximum(best, self.draws[chosen[-1]])


def on_samples(
    means: pd.DataFrame, running: Sequence[str], rows: int, metric: Metric, forecaster: Forecaster
) -> Standing:
    """From the means at each size so far. The curves of those that were dropped still inform the forecast."""
    metric = _holding(means["test"].to_numpy(), metric)
    train = metric.from_user(means["train"]).clip(*metric.range)
    curves = Curves.from_table(
        means.assign(dataset="", score=metric.from_user(means["test"]), train_score=train), metric
    )
    forecast, place = forecaster(curves, np.array([float(rows)])), pd.Index(curves.learner).get_indexer(running)
    scores = curves.last_scores[place, None]
    shift = DISTRUST * (scores - forecast.prediction[place])
    predictions, bands, draws = (
        metric.to_user((np.hstack([block[place] for block in blocks]) + shift).clip(*metric.range))
        for blocks in ([forecast.prediction], forecaster.band(forecast), possible_scores(curves, forecast))
    )
    return Standing(metric.to_user(scores[:, 0]), predictions[:, 0], bands, draws, CLEARLY * _room(predictions, metric))


def at_full_size(scores: Array, course: Course, metric: Metric) -> Standing:
    """From `[candidate, split]` scores. A split that is hard for all decides nothing, and so is not noise."""
    (candidates, seen), means = scores.shape, scores.mean(axis=1)
    metric = _holding(scores, metric)
    room = _room(means, metric)
    guess = min(SPLIT_NOISE * room / np.sqrt(course.test_rows), means.std())
    if metric.bounded:  # on few rows, candidates that differ often tie
        guess = max(guess, metric.factor / course.test_rows)
    residuals = scores - means[:, None] - scores.mean(axis=0) + means.mean()
    freedom = (candidates - 1) * (seen - 1)
    variance = (GUESS_COUNTS_AS * guess**2 + (residuals**2).sum()) / (GUESS_COUNTS_AS + freedom)
    deviates = np.random.default_rng(0).standard_normal((candidates, DRAWS))
    if seen > 1:  # the same scores on every split: settings that make no difference
        deviates = deviates[np.unique(scores, axis=0, return_inverse=True)[1].ravel()]
    draws = means[:, None] + np.sqrt(variance * (1 / seen - 1 / course.splits)) * deviates
    return Standing(means, means, np.full((candidates, 2), np.nan), draws, CLEARLY * room)


def _holding(scores: Array, metric: Metric) -> Metric:
    """The metric, if it has a best value and these scores obey it. Otherwise their range says what they are."""
    if not metric.open_ended and metric.low <= scores.min() and scores.max() <= metric.high:
        return metric
    if scores.max() <= 0:
        return Metric(metric.name, high=0.0)
    if scores.max() <= 1:
        return Metric(metric.name, low=0.0 if scores.min() >= 0 else -np.inf, high=1.0)
    return Metric(metric.name)


def _room(scores: Array, metric: Metric) -> float:
    """The scale of differences near the best score: they shrink as it nears perfection."""
    if metric.open_ended:
        return float(abs(scores.max()))
    lacking = metric.best - scores.max()
    return float(np.sqrt(lacking * metric.factor) if metric.bounded else lacking)
