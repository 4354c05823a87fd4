"""What every method is given, and what it returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves

LEVELS = np.array([0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.975, 0.995])


@dataclass(frozen=True)
class Task:
    """Segments, the `[curve, target]` sizes to predict (NaN: none), and `[pair, 2]` curves to choose between.

    The two curves of a pair are of one dataset and have the same targets. `reference` holds whole curves
    that a method may learn from, never those of a segment's own dataset. `trained` is a folder of what was
    fitted beforehand, fold by fold, and `folds` says which fold serves each segment; without them methods use what
    ships in the package.
    """

    segments: Curves
    targets: Array
    pairs: Array = field(default_factory=lambda: np.empty((0, 2), int))
    reference: Curves | None = None
    trained: Path | None = None
    folds: Array | None = None

    @property
    def last_scores(self) -> Array:
        """`[curve, target]`: the segment's last score, wherever there is a target."""
        return np.where(np.isnan(self.targets), np.nan, self.segments.last_scores[:, None])


@dataclass(frozen=True)
class Forecast:
    """`[curve, target]` predictions (NaN: none) and `[pair, target]` picks, with what else a method has."""

    prediction: Array
    picks: Array
    quantiles: Array | None = None  # [curve, target, level], at LEVELS
    probabilities: Array | None = None  # [pair, target]: the first beats the second
    loadings: Array | None = None  # [curve, target, factor]: two curves' errors correlate by the dot product
    status: Array | None = None  # [curve]: how a fit ended
    fit_error: Array | None = None  # [curve]: a fit's weighted mean squared error on the segment


Method = Callable[[Task], Forecast]


def pick(first: Array, second: Array) -> Array:
    """1 where the first is better, 0 where the second is, ½ where they are equal, NaN where one is unknown."""
    return (np.sign(first - second).astype(np.float32) + 1) / 2


def compare_predictions(prediction: Array, pairs: Array) -> Array:
    return pick(prediction[pairs[:, 0]], prediction[pairs[:, 1]])
