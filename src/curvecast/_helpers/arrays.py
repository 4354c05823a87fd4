"""Arrays whose rows ascend and are padded with NaN. Light to import, so that kernels compile without pandas."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def interpolate_rows(at: Array, x: Array, *values: Array) -> list[Array]:
    """`np.interp` for each row of the padded `x` and of each array of values; the ends are held."""
    rows = np.arange(len(x))[:, None] * x.shape[1]
    last = np.count_nonzero(~np.isnan(x), axis=1)[:, None] - 1
    point = points_at_or_before(at, x)
    left, right = rows + point, rows + np.minimum(point + 1, last)
    start, gap = x.take(left), x.take(right) - x.take(left)
    share = np.clip((at - start) / np.where(gap > 0, gap, np.inf), 0, 1)
    return [y.take(left) + share * (y.take(right) - y.take(left)) for y in values]


def points_at_or_before(at: Array, x: Array) -> Array:
    point = np.zeros(at.shape, np.intp)
    for column in x.T[1:]:
        point += column[:, None] <= at
    return point
