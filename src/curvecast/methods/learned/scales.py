"""The network knows two kinds of score: shares from 0 to 1, and losses above 0. Every metric is shown as one of them.

It works on a link scale: the logit of a share, and minus the logarithm of a loss, which makes a loss's unit irrelevant.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.metrics import Metric

LOSS = Metric("loss", "lower", low=0)
MARGIN = 0.003  # keeps the logit of 0 and of 1 finite
SMALLEST_LOSS = 1e-30
SQUARED = ("MSE", "MSLE", "R²", "explained variance")  # shown by their roots, so that MSE and RMSE agree
TYPICAL_CHANGE = 0.5  # of a loss's logarithm, over the points that people measure
WIDEST = 20.0  # between rivals, so that no loss overflows


def link(scores: Array, bounded: bool) -> Array:
    if bounded:
        return np.log((scores + MARGIN) / (1 + MARGIN - scores))
    return -np.log(np.maximum(-scores, SMALLEST_LOSS))


def unlink(values: Array, bounded: bool) -> Array:
    return ((1 + 2 * MARGIN) / (1 + np.exp(-values)) - MARGIN).clip(0, 1) if bounded else -np.exp(-values)


class Scale:
    """For shares, which are shown as they are. Arrays are `[curve, point]`."""

    @property
    def lawful_powers(self) -> tuple[float, ...]:
        """The powers of the score that may follow a power law."""
        return (1.0,)

    def inward(self, scores: Array) -> Array:
        return scores

    def outward(self, shown: Array) -> Array:
        return shown

    def shown(self, curves: Curves) -> Curves:
        if curves.metric.bounded:
            return curves
        worse, better = (self.inward(curves.scores + side * curves.stderrs) for side in (-1, 1))
        scores, train_scores = self.inward(curves.scores), self.inward(curves.train_scores)
        return replace(curves, scores=scores, train_scores=train_scores, stderrs=(better - worse) / 2, metric=LOSS)


@dataclass(frozen=True)
class LossScale(Scale):
    """A loss of 0 has no logarithm. A curve that has one is lifted by a part of its smallest other loss."""

    power: float
    lift: Array  # [curve, 1]

    @classmethod
    def of(cls, segments: Curves) -> "LossScale":
        power = 0.5 if segments.metric.name in SQUARED else 1.0
        losses = (-segments.scores).clip(min=0) ** power
        smallest = losses.min(axis=1, where=losses > 0, initial=np.inf, keepdims=True)
        has_zero = (losses == 0).any(axis=1, keepdims=True)
        return cls(power, np.where(has_zero, np.where(np.isinf(smallest), SMALLEST_LOSS, smallest / 2), 0))

    @property
    def lawful_powers(self) -> tuple[float, ...]:
        return self.power, 2 * self.power

    def inward(self, scores: Array) -> Array:
        return -((-scores).clip(min=0) ** self.power + self.lift)

    def outward(self, shown: Array) -> Array:
        return -((-shown - self.lift).clip(min=0) ** (1 / self.power))


@dataclass(frozen=True)
class OpenEndedScale(Scale):
    """A score that has no best value, such as PSNR, is taken for minus the logarithm of a loss.

    Its own dataset's curves give the unit. So a forecast depends on neither the score's unit nor its zero.
    """

    centre: Array  # [curve, 1]
    unit: Array

    @classmethod
    def of(cls, segments: Curves) -> "OpenEndedScale":
        # A constant curve has a unit of its own, so that it changes nothing for its rivals.
        dataset = np.where(segments.constant, -1 - np.arange(len(segments)), segments.dataset_index)
        lowest, highest = (pd.Series(end(segments.scores, axis=1)) for end in (np.nanmin, np.nanmax))
        centre = highest.groupby(dataset).transform("max")
        change = (highest - lowest).groupby(dataset).transform("max")
        unit = np.maximum(change / TYPICAL_CHANGE, (centre - lowest.groupby(dataset).transform("min")) / WIDEST)
        unit = unit.where(unit > 0, centre.abs()).replace(0, 1)  # one point, or a flat curve, shows only its size
        return cls(centre.to_numpy()[:, None], unit.to_numpy()[:, None])

    def inward(self, scores: Array) -> Array:
        return -np.exp(((self.centre - scores) / self.unit).clip(-WIDEST, WIDEST))

    def outward(self, shown: Array) -> Array:
        return self.centre + self.unit * link(shown, bounded=False)


def scale_of(segments: Curves) -> Scale:
    if segments.metric.bounded:
        return Scale()
    return OpenEndedScale.of(segments) if segments.metric.open_ended else LossScale.of(segments)
