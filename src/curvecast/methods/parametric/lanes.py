"""How optimisers and a model's compiled objective share memory.

A block holds LANES independent fits side by side, so that every inner loop runs across fits and vectorises.
Blocks are always full: a fit's result then cannot depend on where in a batch it stands.
"""

from math import prod

import numpy as np

from curvecast._helpers.arrays import Array

LANES = 192
WIDTH = 4  # the most parameters that a model may have

# Rows of `points[point, row, lane]`. A point costs weight * (distance of f(x) from [low, high])²:
# a measurement has low = high, and a penalty has the metric's range.
X, LOG_X, LOW, HIGH, WEIGHT = range(5)
POINT_ROWS = 5

# Rows of `state[row, lane]`. The objective reads the parameters and adds to the rest.
# Derivatives are of half the loss; CURVATURE is a WIDTH × WIDTH matrix, of which the lower triangle is filled.
PARAMETERS = 0
GRADIENT = WIDTH
LOSS = 2 * WIDTH
CURVATURE = LOSS + 1
STATE_ROWS = CURVATURE + WIDTH * WIDTH


def aligned(rows: tuple[int, ...], real: type) -> Array:
    """Zeros of shape `(*rows, LANES)` that start on a cache line, so that no vector straddles two."""
    size = prod(rows) * LANES * np.dtype(real).itemsize
    memory = np.zeros(size + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:size].view(real).reshape(*rows, LANES)
