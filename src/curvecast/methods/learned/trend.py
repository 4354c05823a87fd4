"""A segment's own evidence, on the link scale: its pace, its roughness, and how well its past was foreseen."""

from dataclasses import dataclass

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.shared.hindsight import misses

MEMORIES = (0.4, 0.8, 1.6, 4.0)  # of the straight lines that are fitted: octaves back at which a weight is 1/e
SLOWEST, UNKNOWN_PACE = 5e-4, 0.15


@dataclass(frozen=True)
class Trend:
    offsets: Array  # [curve, memory]: each line at the last size, less the last score
    slopes: Array  # [curve, memory]
    scatters: Array  # [curve, memory]: of the points around each line
    line_miss: Array  # how far each point was from the line through the two before it
    bend_miss: Array  # and from the parabola through the three before it
    last_miss: Array  # the last point's, from the line, with its sign
    rising_share: Array  # of the steps
    pace: Array  # the change to expect in an octave, noise included: the unit of the curve's own features

    @classmethod
    def of(cls, back: Array, change: Array) -> "Trend":
        """From `[curve, point]` octaves and scores, both less those of the last point."""
        offsets, slopes, scatters = (np.column_stack(parts) for parts in zip(*_lines(back, change), strict=True))
        from_line, from_parabola = misses(back, change)
        points = np.count_nonzero(~np.isnan(back), axis=1)
        last_miss = np.take_along_axis(from_line, points[:, None] - 1, axis=1)[:, 0]
        pace = np.sqrt((slopes[:, 1:3] ** 2).mean(axis=1) + scatters[:, 2] ** 2) + SLOWEST
        return cls(
            offsets,
            slopes,
            scatters,
            recent_mean(back, np.abs(from_line)),
            recent_mean(back, np.abs(from_parabola)),
            np.nan_to_num(last_miss),
            recent_mean(back, np.heaviside(np.diff(change, prepend=np.nan), 0.5)),
            np.where(points > 1, pace, UNKNOWN_PACE),
        )


def _lines(back: Array, change: Array) -> list[tuple[Array, Array, Array]]:
    known, lines = ~np.isnan(back), []
    x, y = np.nan_to_num(back), np.nan_to_num(change)
    for memory in MEMORIES:
        weight = known * np.exp((x / memory).clip(min=-8))
        weight /= weight.sum(axis=1, keepdims=True)
        mean_x, mean_y = (weight * x).sum(axis=1), (weight * y).sum(axis=1)
        dx, dy = x - mean_x[:, None], y - mean_y[:, None]
        slope = (weight * dx * dy).sum(axis=1) / ((weight * dx**2).sum(axis=1) + 1e-7)
        scatter = np.sqrt((weight * (dy - slope[:, None] * dx) ** 2).sum(axis=1))
        lines.append((mean_y - slope * mean_x, slope, scatter))
    return lines


def recent_mean(back: Array, values: Array) -> Array:
    """0 where a curve has no value."""
    weight = np.where(np.isnan(values), 0, np.exp(back / 2.5))
    return (weight * np.nan_to_num(values)).sum(axis=1) / (weight.sum(axis=1) + 1e-9)
