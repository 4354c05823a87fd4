"""What the learned method sees of a segment: the same fixed-length description for any sizes and spacing.

Sizes count in octaves back from the last one. Changes are given twice: in units of the score, and in units of the
curve's own pace, which is what carries over between fields.
"""

from dataclasses import dataclass

import numpy as np

from curvecast._helpers.arrays import Array, interpolate_rows
from curvecast.curves import Curves
from curvecast.methods.learned.scales import link, unlink
from curvecast.methods.learned.trend import MEMORIES, Trend
from curvecast.methods.shared.merging import RESOLUTION, merge_close_points

LOOK_BACK = np.array([0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10], np.float32)
TRAIN_AT, TRAIN_STEPS_AT, STDERR_AT = [0, 1, 2, 3, 4, 6, 8, 10], [0, 1, 2, 3, 4, 6], [0, 1, 2, 4, 8]  # in LOOK_BACK
LOSS_AS_SCORE = 0.2  # a change on the link scale of a loss is about this much of a bounded score

# The blocks of features in the order in which the network takes them, and how many columns each has.
WIDTHS = {
    "seen_that_far_back": len(LOOK_BACK) - 1,
    "change_from_last": len(LOOK_BACK) - 1,
    "step_gains": len(LOOK_BACK) - 1,
    "best_and_worst_change": 2,
    "score_levels": 3,
    "pace": 1,
    "change_in_paces": len(LOOK_BACK) - 1,
    "line_offsets": len(MEMORIES),
    "line_slopes": len(MEMORIES),
    "roughness": 2,
    "hindsight": 2,
    "last_miss": 1,
    "rising_share": 1,
    "stderr_in_paces": 1,
    "train_gaps": len(TRAIN_AT),
    "train_steps": len(TRAIN_STEPS_AT) - 1,
    "train_levels": 3,
    "stderr_levels": len(STDERR_AT),
    "change_in_stderrs": 2,
    "last_spacings": 2,
    "point_counts": 3,
    "span": 1,
    "last_and_first_size": 3,
    "size_known": 1,
    "has_train_scores": 1,
    "has_stderrs": 1,
    "is_loss": 1,
    "has_name": 1,
    "single_point": 1,
    "flat_end": 1,
    "constant": 1,
}
FEATURES = sum(WIDTHS.values())
_BLOCK_OF_COLUMN = np.repeat(list(WIDTHS), list(WIDTHS.values()))


def blocks(features: Array, *names: str) -> Array:
    """The columns of the named blocks, in the network's order."""
    return features.compress(np.isin(_BLOCK_OF_COLUMN, names), axis=-1)


@dataclass(frozen=True)
class Described:
    features: Array  # [curve, FEATURES]
    level: Array  # [curve]: the last score, on the link scale
    octave: Array  # [curve]: log2 of the last size
    pace: Array  # [curve]: the usual change in an octave, on the link scale


def describe(segments: Curves, name: Array, size_known: Array) -> Described:
    """Each constant below only brings its feature to about unit size."""
    bounded, measured_points, constant = segments.metric.bounded, segments.lengths, segments.constant
    at_the_end = (segments.sizes > segments.last_sizes[:, None] / 2 ** (RESOLUTION / 2)).sum(axis=1)
    segments = merge_close_points(segments)
    octaves = np.log2(segments.sizes)
    last_octave = np.log2(segments.last_sizes)
    past = _look_back(segments, octaves, last_octave)
    trend = Trend.of(octaves - last_octave[:, None], link(segments.scores, bounded) - past.linked[:, :1])
    has_train, has_stderr = (
        _at_every_point(segments, segments.train_scores),
        _at_every_point(segments, segments.stderrs),
    )
    named = {
        **_spacing_blocks(octaves, last_octave, segments.lengths, measured_points, at_the_end),
        **_score_blocks(past, bounded),
        **_trend_blocks(past, trend, segments.lengths),
        **_only_where(has_train, _train_blocks(past, bounded)),
        **_only_where(has_stderr, _stderr_blocks(past, trend, bounded)),
        **_only_where(size_known, _size_blocks(octaves[:, 0], last_octave)),
        "size_known": size_known,
        "has_train_scores": has_train,
        "has_stderrs": has_stderr,
        "is_loss": np.full(len(segments), not bounded),
        "has_name": name > 0,
        "single_point": segments.lengths == 1,
        "flat_end": (np.abs(past.change[:, 1]) < 1e-7) & (segments.lengths > 1),
        "constant": constant,
    }
    columns = [named[block].reshape(len(segments), width) for block, width in WIDTHS.items()]
    return Described(np.hstack(columns, dtype=np.float32), past.linked[:, 0], last_octave, trend.pace)


@dataclass(frozen=True)
class _Past:
    """`[curve, look-back]` values, the last size first. A loss's are scaled to move as a bounded score would."""

    linked: Array
    linked_train: Array
    score: Array
    train_score: Array
    stderr: Array

    @property
    def change(self) -> Array:
        return self.score - self.score[:, :1]


def _look_back(segments: Curves, octaves: Array, last_octave: Array) -> _Past:
    bounded, at = segments.metric.bounded, (last_octave[:, None] - LOOK_BACK).astype(octaves.dtype)
    linked, train, stderr = interpolate_rows(
        at, octaves, link(segments.scores, bounded), link(segments.train_scores, bounded), segments.stderrs
    )
    if bounded:
        return _Past(linked, train, unlink(linked, True), unlink(train, True), stderr)
    score, train_score = (LOSS_AS_SCORE * (values - linked[:, :1]).clip(-6, 6) for values in (linked, train))
    return _Past(linked, train, score, train_score, LOSS_AS_SCORE * stderr / np.exp(-linked))


def _spacing_blocks(
    octaves: Array, last_octave: Array, points: Array, measured_points: Array, at_the_end: Array
) -> dict[str, Array]:
    span = (last_octave - octaves[:, 0])[:, None]
    two_before_the_last = np.take_along_axis(octaves, np.maximum(points[:, None] - [2, 3], 0), axis=1)
    return {
        "seen_that_far_back": ((span - LOOK_BACK[:-1]) / np.diff(LOOK_BACK)).clip(0, 1),
        "last_spacings": np.log1p((last_octave[:, None] - two_before_the_last).clip(0, 8)) * 2,
        "point_counts": np.log(
            np.column_stack([measured_points.clip(1, 60), points.clip(1, 40), at_the_end.clip(1, 8)])
        )
        / 2,
        "span": span.clip(0, 12) / 4,
    }


def _score_blocks(past: _Past, bounded: bool) -> dict[str, Array]:
    change = past.change
    levels = np.column_stack([4 * past.score[:, 0] - 2.6, past.linked[:, 0] / 2, 4 * past.score[:, -1] - 2])
    return {
        "change_from_last": _compress(change[:, 1:], 0.02),
        "step_gains": _compress(-np.diff(past.linked, axis=1), 0.05),
        "best_and_worst_change": _compress(np.column_stack([change.max(axis=1), change.min(axis=1)]), 0.02),
        "score_levels": levels if bounded else np.zeros_like(levels),  # a loss's level is only its unit
    }


def _trend_blocks(past: _Past, trend: Trend, points: Array) -> dict[str, Array]:
    pace = trend.pace[:, None]
    missed = np.column_stack([trend.line_miss, trend.bend_miss])
    return {
        "pace": np.log(pace / 0.05) / 1.5,
        "change_in_paces": _compress(past.linked[:, 1:] - past.linked[:, :1], pace * LOOK_BACK[1:] / 2),
        "line_offsets": _compress(trend.offsets, pace / 8),
        "line_slopes": trend.slopes.clip(-2 * pace, 2 * pace) / pace,
        "roughness": _log_share(trend.scatters[:, [1, 3]], pace) * (points[:, None] > 2),
        "hindsight": _log_share(missed, pace) * (points[:, None] > [2, 3]),
        "last_miss": _compress(trend.last_miss, trend.pace / 4),
        "rising_share": 3 * trend.rising_share - 2,
    }


def _train_blocks(past: _Past, bounded: bool) -> dict[str, Array]:
    linked = past.linked_train
    levels = np.column_stack([linked[:, 0] / 3 - 1, 4 * past.train_score[:, 0] - 3, linked[:, -1] / 3 - 1])
    return {
        "train_gaps": _compress((past.train_score - past.score)[:, TRAIN_AT], 0.05),
        "train_steps": _compress(np.diff(linked[:, TRAIN_STEPS_AT], axis=1), 0.1),
        "train_levels": levels if bounded else np.zeros_like(levels),
    }


def _stderr_blocks(past: _Past, trend: Trend, bounded: bool) -> dict[str, Array]:
    score_per_link = past.score[:, :1] * (1 - past.score[:, :1]) + 0.003 if bounded else LOSS_AS_SCORE
    return {
        "stderr_in_paces": _log_share(past.stderr[:, :1] / score_per_link, trend.pace[:, None]),
        "stderr_levels": np.log(past.stderr[:, STDERR_AT].clip(0, 1) + 2e-4) / 1.5 + 3.5,
        "change_in_stderrs": _compress(past.change[:, 1:3], past.stderr[:, :1] + 1e-3),
    }


def _size_blocks(first_octave: Array, last_octave: Array) -> dict[str, Array]:
    sizes = [last_octave.clip(3, 21) - 8, first_octave.clip(0, 18) - 5, last_octave.clip(22, 28) - 22]
    return {"last_and_first_size": np.column_stack(sizes) / 3}


def _compress(values: Array, typical: float | Array) -> Array:
    """Linear up to about the typical size, and logarithmic beyond."""
    return np.arcsinh(values / typical) / 2


def _log_share(values: Array, pace: Array) -> Array:
    return np.log((values / pace).clip(max=10) + 0.005) / 1.5 + 1


def _at_every_point(segments: Curves, values: Array) -> Array:
    return np.count_nonzero(~np.isnan(values), axis=1) == segments.lengths


def _only_where(known: Array, named: dict[str, Array]) -> dict[str, Array]:
    return {block: np.where(known[:, None], values, 0) for block, values in named.items()}
