"""One distribution of whole paths, of which every answer is a view.

A path is a curve's luck, a normal deviate: at each size it runs at that deviate's quantile of the forecast. So paths
never cross, and the path of any chance can be read off without sampling: `predict` reads paths at a size, `needed`
reads where they meet a goal, and `plan` reads their gains. Only `compare` draws, since rivals' luck is correlated.
"""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np

from curvecast._helpers.arrays import Array, interpolate_rows
from curvecast.curves import Curves
from curvecast.methods.contract import LEVELS, Forecast

NORMAL_LEVELS = np.array([NormalDist().inv_cdf(level) for level in LEVELS])
BLOCKS, DRAWS_IN_BLOCK = 20, 100
LEAST_DOUBT = 0.4  # a gain's standard deviation as a share of the gain, where fading noise would hide it


def path_at(quantiles: Array, share: float) -> Array:
    """The path that has this share of all paths below it."""
    return at_normal_deviates(quantiles, np.array([NormalDist().inv_cdf(share)]))[..., 0]


def share_above(quantiles: Array, score: Array) -> Array:
    """The share of each curve's paths that reach its score, from `[curve, level]` quantiles."""
    (deviates,) = interpolate_rows(score[:, None] - 1e-12, quantiles, np.tile(NORMAL_LEVELS, (len(quantiles), 1)))
    grid = np.linspace(NORMAL_LEVELS[0], NORMAL_LEVELS[-1], 501)
    return np.interp(deviates[:, 0], grid, [NormalDist().cdf(-deviate) for deviate in grid])


def mean_of(quantiles: Array) -> Array:
    """Over the last axis, which has the levels."""
    deviates = [NormalDist().inv_cdf(share) for share in (np.arange(400) + 0.5) / 400]
    return quantiles @ np.array([np.interp(deviates, NORMAL_LEVELS, one).mean() for one in np.eye(len(LEVELS))])


def gain_between(now: Array, later: Array) -> Array:
    """`[curve, level]` quantiles of the gain. The doubt about the score now is in both, and cancels."""
    middle = len(LEVELS) // 2
    gain, offsets = later[:, middle, None] - now[:, middle, None], later - later[:, middle, None]
    own = np.sqrt(without_noise(offsets, now - now[:, middle, None]))
    least = np.minimum(np.abs(offsets), LEAST_DOUBT * np.abs(gain * NORMAL_LEVELS))
    return np.sort(gain + np.sign(NORMAL_LEVELS) * np.maximum(own, least))


def without_noise(offsets: Array, noise: Array) -> Array:
    """What is left of quantiles' squared distances from their median, once an independent part is taken out."""
    return (offsets**2 - noise**2).clip(min=0)


def at_normal_deviates(quantiles: Array, deviates: Array) -> Array:
    """Quantiles between the known levels: `[…, level]` and `[…, n]` deviates give `[…, n]`."""
    deviates = deviates.clip(*NORMAL_LEVELS[[0, -1]].tolist())
    levels = NORMAL_LEVELS.astype(deviates.dtype)
    below = np.zeros(deviates.shape, np.int8)
    for level in levels[1:-1]:  # several times faster than a binary search
        below += (deviates > level).view(np.int8)
    place = np.arange(0, quantiles.size, len(levels)).reshape(*quantiles.shape[:-1], 1) + below
    slopes = np.diff(quantiles, append=0) / np.diff(levels, append=np.inf)
    return quantiles.take(place) + slopes.take(place) * (deviates - levels.take(below))


def possible_scores(curves: Curves, forecast: Forecast) -> Iterator[Array]:
    """Blocks of `[curve, draw]` scores at the first target. Learners of one dataset tend to surprise together.

    The draws are seeded, and the same for every dataset, so an answer does not depend on what else is in the file.
    """
    assert forecast.quantiles is not None and forecast.loadings is not None
    loadings, dataset = forecast.loadings[:, 0], curves.dataset_index
    place, factors = np.arange(len(curves)) - np.searchsorted(dataset, dataset), loadings.shape[1]
    own = np.sqrt(1 - (loadings**2).sum(axis=1, keepdims=True).clip(max=1))
    for block in range(BLOCKS):
        noise = np.random.default_rng(block).standard_normal((factors + place.max() + 1, DRAWS_IN_BLOCK), np.float32)
        deviates = loadings @ noise[:factors] + own * noise[factors + place]
        yield at_normal_deviates(forecast.quantiles[:, 0], np.hstack([deviates, -deviates]))
