"""Dense curves, thinned to a few points in each octave of size."""

from dataclasses import replace

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves

RESOLUTION = 0.25  # octaves; points closer than this are averaged


def merge_close_points(segments: Curves) -> Curves:
    """Many close points say little more than their mean, and the last of them alone would be needlessly noisy."""
    back = np.round(np.log2(segments.last_sizes[:, None] / segments.sizes) / RESOLUTION)
    if not (np.diff(back, axis=1) == 0).any():
        return segments
    curve, point = np.nonzero(~np.isnan(back))
    merged = np.cumsum(np.diff(back, axis=1, prepend=np.inf) < 0, axis=1)[curve, point] - 1
    shape = len(segments), merged.max() + 1
    place = curve * shape[1] + merged
    counts = np.bincount(place, minlength=shape[0] * shape[1]).reshape(shape)
    counts = np.where(counts > 0, counts, np.nan)

    def average(values: Array) -> Array:
        return np.bincount(place, values[curve, point], counts.size).reshape(shape) / counts

    return replace(
        segments,
        sizes=np.exp(average(np.log(segments.sizes))),
        scores=average(segments.scores),
        train_scores=average(segments.train_scores),
        stderrs=np.sqrt(average(segments.stderrs**2) / counts),
    )
