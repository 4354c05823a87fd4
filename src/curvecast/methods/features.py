"""What the learned method sees of a segment: the same fixed-length description for any sizes and spacing.

It works on a link scale: the logit of a bounded score, and minus the logarithm of a loss, which makes a
loss's unit irrelevant. Sizes count in octaves back from the last one.
"""

from dataclasses import dataclass, replace

import numpy as np

from curvecast.arrays import Array, interpolate_rows
from curvecast.curves import Curves
from curvecast.names import LEARNERS

LOOK_BACK = np.array([0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10], np.float32)
TRAIN_AT, STDERR_AT = [0, 1, 2, 3, 4, 6, 8, 10], [0, 1, 2, 4, 8]
FEATURES = 81
SPAN = -10  # the feature that holds the segment's length
FLAGS = slice(-6, -2)  # has training scores, has standard errors, is a loss, has a name
RESOLUTION = 0.25  # octaves; points closer than this are averaged
MARGIN = 0.003  # keeps the logit of 0 and of 1 finite
SMALLEST_LOSS = 1e-30
LOSS_AS_SCORE = 0.2  # a change on the link scale of a loss is about this much of a bounded score


def link(scores: Array, bounded: bool) -> Array:
    if bounded:
        return np.log((scores + MARGIN) / (1 + MARGIN - scores))
    return -np.log(np.maximum(-scores, SMALLEST_LOSS))


def unlink(values: Array, bounded: bool) -> Array:
    return ((1 + 2 * MARGIN) / (1 + np.exp(-values)) - MARGIN).clip(0, 1) if bounded else -np.exp(-values)


@dataclass(frozen=True)
class Described:
    features: Array  # [curve, FEATURES]
    level: Array  # [curve]: the last score, on the link scale
    octave: Array  # [curve]: log2 of the last size
    name: Array  # [curve]: 1 + the learner's place in LEARNERS, or 0


def name_codes(learners: Array) -> Array:
    codes = {name: code for code, name in enumerate(LEARNERS, 1)}
    return np.array([codes.get(name, 0) for name in learners], np.int64)


def describe(segments: Curves, name: Array, size_known: Array) -> Described:
    """A training score or a standard error counts where the segment has it at every point."""
    bounded, lengths = segments.metric.bounded, segments.lengths
    segments = _merge_close_points(segments)
    count, rows = segments.lengths, np.arange(len(segments))
    octaves = np.log2(segments.sizes)
    octave = octaves[rows, count - 1]
    known = [
        np.count_nonzero(~np.isnan(values), axis=1) == count for values in (segments.train_scores, segments.stderrs)
    ]
    has_train, has_stderr = (flag[:, None] for flag in known)
    at = (octave[:, None] - LOOK_BACK).astype(octaves.dtype)
    linked, train, stderr = interpolate_rows(
        at, octaves, link(segments.scores, bounded), link(segments.train_scores, bounded), segments.stderrs
    )
    level = linked[:, :1]
    if bounded:
        score, train_score = unlink(linked, True), unlink(train, True)
    else:
        stderr = LOSS_AS_SCORE * stderr / np.exp(-linked)
        score, train_score = (LOSS_AS_SCORE * (values - level).clip(-6, 6) for values in (linked, train))
    span = (octave - octaves[:, 0])[:, None]
    gaps = octave[:, None] - octaves[rows[:, None], np.maximum(count[:, None] - [2, 3], 0)]
    change = score - score[:, :1]
    columns = [
        ((span - LOOK_BACK[:-1]) / np.diff(LOOK_BACK)).clip(0, 1),
        np.arcsinh(change[:, 1:] / 0.02) / 2,
        np.arcsinh(-np.diff(linked, axis=1) / 0.05) / 2,
        np.arcsinh(np.column_stack([change.max(axis=1), change.min(axis=1)]) / 0.02) / 2,
        bounded * np.hstack([4 * score[:, :1] - 2.6, level / 2, 4 * score[:, -1:] - 2]),
        np.where(has_train, np.arcsinh((train_score - score)[:, TRAIN_AT] / 0.05) / 2, 0),
        np.where(has_train, np.arcsinh(np.diff(train[:, TRAIN_AT[:6]], axis=1) / 0.1) / 2, 0),
        np.where(
            has_train & bounded, np.hstack([train[:, :1] / 3 - 1, 4 * train_score[:, :1] - 3, train[:, -1:] / 3 - 1]), 0
        ),
        np.where(has_stderr, np.log(stderr[:, STDERR_AT].clip(0, 1) + 2e-4) / 1.5 + 3.5, 0),
        np.where(has_stderr, np.arcsinh(change[:, 1:3] / (stderr[:, :1] + 1e-3)) / 2, 0),
        np.log1p(gaps.clip(0, 8)) * 2,
        np.column_stack([np.log(lengths.clip(1, 60)) / 2, np.log(count.clip(1, 40)) / 2, span.clip(0, 12) / 4]),
        size_known[:, None] * np.column_stack([(octave.clip(3, 21) - 8) / 3, (octaves[:, 0].clip(3, 18) - 5) / 3]),
        np.column_stack([size_known, has_train, has_stderr, np.full(len(segments), not bounded), name > 0]),
        (count == 1)[:, None],
        (np.abs(change[:, 1:2]) < 1e-7) & (count > 1)[:, None],
    ]
    return Described(np.hstack(columns, dtype=np.float32), level[:, 0], octave, name)


def _merge_close_points(segments: Curves) -> Curves:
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
