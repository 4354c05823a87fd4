"""How well each point of a curve was foreseen by those before it."""

import numpy as np

from curvecast._helpers.arrays import Array


def misses(x: Array, y: Array) -> tuple[Array, Array]:
    """Each point's distance from the line through the two before it, and from the parabola through three; else NaN."""

    def since(values: Array, points: int) -> Array:
        earlier = np.full_like(values, np.nan)
        earlier[:, points:] = values[:, :-points]
        return values - earlier

    one_step, two_steps = since(x, 1), since(x, 2)
    turn = since(since(y, 1) / one_step, 1)
    return turn * one_step, since(turn / two_steps, 1) * one_step * two_steps
