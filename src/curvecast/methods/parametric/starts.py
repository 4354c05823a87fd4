"""Where fits start, as `[curve, start, parameter]` arrays."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.models import Model

RANDOM_STARTS = 10
POOL = 4096


def fixed_starts(model: Model, curves: int) -> Array:
    start = model.start or [(low + high) / 2 for low, high in model.bounds.values()]
    return np.broadcast_to(start, (curves, 1, len(model.bounds)))


def random_starts(model: Model, names: Iterable[str]) -> Array:
    """Draws within the bounds that depend on each curve's name alone, not on its place in a batch."""
    low, high = np.array(list(model.bounds.values())).T
    pool = np.random.default_rng(0).uniform(low, high, (POOL, RANDOM_STARTS, len(low)))
    return pool[[crc32(name.encode()) % POOL for name in names]]
