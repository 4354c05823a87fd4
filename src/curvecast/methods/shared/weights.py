"""How much each point of a segment counts."""

import numpy as np

from curvecast._helpers.arrays import Array


def anchor_weights(kind: str, lengths: Array, width: int) -> Array:
    """`[curve, point]` weights, zero past each curve's length."""
    index = np.arange(width)
    if kind == "exponential":
        # Only ratios matter, and 2^i would overflow float32 on a long curve.
        weights = np.exp2(np.minimum(index - np.maximum(lengths[:, None] - 32, 0), 32))
    else:
        weights = (index + 1.0) ** {"quadratic": 2, "uniform": 0}[kind]
    return np.where(index < lengths[:, None], weights, 0.0)
