"""Reading the network's outputs: calibrated quantiles, and the odds that one curve beats another."""

from typing import Any

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.features import blocks

MEDIAN, LOWER_QUARTILE, UPPER_QUARTILE = (list(LEVELS).index(level) for level in (0.5, 0.25, 0.75))
CIRCUMSTANCES = 15


def circumstances(features: Array, has_rivals: Array, ahead: Array) -> Array:
    """`[curve, target, …]`: what the calibration may depend on: what was shown, the evidence, and the distance."""
    shown = blocks(features, "has_train_scores", "has_stderrs", "is_loss", "has_name")
    evidence = blocks(features, "pace", "roughness", "hindsight").clip(-2, 2)
    span = np.sqrt(blocks(features, "span"))
    of_curve = np.column_stack([np.ones_like(has_rivals), has_rivals, shown, evidence, span])
    distance = np.log1p(ahead)[..., None]
    with_distance = np.column_stack([np.ones_like(has_rivals), has_rivals, blocks(features, "has_name")])
    return np.concatenate(
        [np.repeat(of_curve[:, None], ahead.shape[-1], axis=1), distance * with_distance[:, None]], axis=2
    )


def widen(quantiles: Array, circumstances: Array, calibration: Array) -> Array:
    """Stretch each gap between neighbouring quantiles by a positive factor: the median stays, and none can cross."""
    offsets = np.cumsum(
        np.diff(quantiles, prepend=quantiles[..., :1]) * np.exp(circumstances @ calibration.astype(np.float32)), axis=-1
    )
    return quantiles[..., MEDIAN, None] + offsets - offsets[..., MEDIAN, None]


def spread(quantiles: Any) -> Any:
    """The standard deviation of a normal distribution with the same quartiles."""
    return (quantiles[..., UPPER_QUARTILE] - quantiles[..., LOWER_QUARTILE]) / 1.349


def log_odds_of_beating(first: tuple[Any, Any, Any], second: tuple[Any, Any, Any]) -> Any:
    """Each curve is its (median, spread, loadings). Errors that the two share cancel out of their difference.

    Plain arithmetic, so that training (torch) and prediction (NumPy) share it.
    """
    (median_1, spread_1, loadings_1), (median_2, spread_2, loadings_2) = first, second
    correlation = (loadings_1 * loadings_2).sum(-1)
    variance = spread_1**2 + spread_2**2 - 2 * correlation * spread_1 * spread_2
    return 1.7 * (median_1 - median_2) / (variance + 1e-7) ** 0.5  # 1.7 makes the logistic match the normal
