"""The measured part of a curve, without its noise."""

from dataclasses import replace

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.methods.learned.scales import link, scale_of, unlink
from curvecast.methods.shared.hindsight import misses
from curvecast.methods.shared.merging import merge_close_points

MISS_PER_NOISE = 3.6  # the mean miss of a parabola through three points of pure noise, in standard deviations
BENDING = 0.3  # the usual change of slope in an octave, as a share of the mean slope


def smoothed(curves: Curves, now: Array) -> Curves:
    """A smoothing spline in log size. Over its last octave it bends to end at `now`, where the forecast starts."""
    scale, bounded = scale_of(curves), curves.metric.bounded
    points = merge_close_points(scale.shown(curves))
    sizes, ends = points.sizes.copy(), (np.arange(len(curves)), points.lengths - 1)
    sizes[:, 0], sizes[ends] = curves.sizes[:, 0], curves.last_sizes
    back, linked = np.log2(sizes / curves.last_sizes[:, None]), link(points.scores, bounded)
    fitted = _spline(back, linked, _noise(points, back, linked))
    gap = link(scale.inward(now[:, None]), bounded) - fitted[ends][:, None]
    scores = scale.outward(unlink(fitted + gap * (1 + back).clip(min=0), bounded))
    scores[ends], unknown = now, np.full_like(sizes, np.nan)
    return replace(curves, sizes=sizes, scores=scores, train_scores=unknown, stderrs=unknown)


def _noise(points: Curves, back: Array, linked: Array) -> Array:
    """On the link scale: what the standard errors say, or what the curve's roughness does, if that is more."""
    better = np.minimum(points.scores + points.stderrs, 1 if points.metric.bounded else points.scores / 2)
    stated = link(better, points.metric.bounded) - linked
    from_parabola = np.abs(misses(back, linked)[1])
    rough = np.nansum(from_parabola, axis=1) / (points.lengths - 3).clip(min=1) / MISS_PER_NOISE
    return np.fmax(stated, rough[:, None])


def _spline(x: Array, y: Array, noise: Array) -> Array:
    """Least squares, with a cost on each change of slope."""
    identity, steps = np.eye(x.shape[1]), np.diff(x)[..., None]
    slopes = np.diff(identity, axis=0) / steps
    mean_slope = (np.nanmax(y, axis=1) - np.nanmin(y, axis=1) + 1e-9) / (1e-9 - x[:, 0])
    usual = BENDING * mean_slope[:, None, None] * np.sqrt((steps[:, 1:] + steps[:, :-1]) / 2)
    bends = np.nan_to_num(np.diff(slopes, axis=1) / usual)
    system = identity + noise[..., None] ** 2 * (bends.transpose(0, 2, 1) @ bends)
    return np.linalg.solve(system, np.nan_to_num(y)[..., None])[..., 0]
