"""Reading the network's outputs. Plain arithmetic, so that training (torch) and prediction (NumPy) share it."""

from typing import Any

from curvecast.methods.contract import LEVELS

MEDIAN, LOWER_QUARTILE, UPPER_QUARTILE = (list(LEVELS).index(level) for level in (0.5, 0.25, 0.75))
FARTHEST = 10.0  # octaves ahead, or 1,024 times the last size; the forecast is flat from there on


def spread(quantiles: Any) -> Any:
    """The standard deviation of a normal distribution with the same quartiles."""
    return (quantiles[..., UPPER_QUARTILE] - quantiles[..., LOWER_QUARTILE]) / 1.349


def log_odds_of_beating(first: tuple[Any, Any, Any], second: tuple[Any, Any, Any]) -> Any:
    """Each curve is its (median, spread, loadings). Errors that the two share cancel out of their difference."""
    (median_1, spread_1, loadings_1), (median_2, spread_2, loadings_2) = first, second
    correlation = (loadings_1 * loadings_2).sum(-1)
    variance = spread_1**2 + spread_2**2 - 2 * correlation * spread_1 * spread_2
    return 1.7 * (median_1 - median_2) / (variance + 1e-6) ** 0.5  # 1.7 makes the logistic match the normal
