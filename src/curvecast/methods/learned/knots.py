"""A forecast is made at fixed distances from the last size, and is a straight line in log size between them."""

import numpy as np

from curvecast._helpers.arrays import Array

KNOTS = np.array([0, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10], np.float32)  # octaves ahead
MOST_OCTAVES_AHEAD = float(KNOTS[-1])  # or 1,024 times the last size; the forecast is flat from there on


def knot_weights(ahead: Array) -> Array:
    """`[…, target]` octaves give `[…, target, knot]` weights."""
    place = np.interp(ahead, KNOTS, np.arange(len(KNOTS))).astype(np.float32)
    return (1 - np.abs(place[..., None] - np.arange(len(KNOTS), dtype=np.float32))).clip(min=0)
