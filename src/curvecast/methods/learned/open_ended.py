"""Scores that have no best value, such as PSNR, in a form that the network knows.

Each is taken for minus the logarithm of a loss, in a unit that its own dataset's curves give. So a forecast depends on
neither the score's unit nor its zero, and has no ceiling.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.metrics import Metric

TYPICAL_CHANGE = 0.5  # of a loss's logarithm, over the points that people measure
WIDEST = 20.0  # between rivals, so that no loss overflows


@dataclass(frozen=True)
class AsLoss:
    centre: Array  # [curve, 1]
    unit: Array

    @classmethod
    def of(cls, segments: Curves) -> "AsLoss":
        dataset = segments.dataset_index
        lowest, highest = (pd.Series(end(segments.scores, axis=1)) for end in (np.nanmin, np.nanmax))
        centre = highest.groupby(dataset).transform("max")
        change = (highest - lowest).groupby(dataset).transform("max")
        unit = np.maximum(change / TYPICAL_CHANGE, (centre - lowest.groupby(dataset).transform("min")) / WIDEST)
        unit = unit.where(unit > 0, centre.abs()).replace(0, 1)  # one point, or a flat curve, shows only its size
        return cls(centre.to_numpy()[:, None], unit.to_numpy()[:, None])

    def losses(self, segments: Curves) -> Curves:
        def loss(scores: Array) -> Array:
            return np.exp(((self.centre - scores) / self.unit).clip(-WIDEST, WIDEST))

        return replace(
            segments,
            scores=-loss(segments.scores),
            train_scores=-loss(segments.train_scores),
            stderrs=loss(segments.scores) * segments.stderrs / self.unit,
            metric=Metric("loss", "lower", low=0),
        )

    def scores(self, linked: Array) -> Array:
        """From `[curve, target, level]` values on the link scale."""
        return self.centre[..., None] + self.unit[..., None] * linked
