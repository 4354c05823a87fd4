"""Average the repeats at each point of each curve."""

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.exceptions import CurvecastError
from curvecast.metrics import Metric

MOST_POINTS = 10_000  # on one curve
MOST_CELLS = 20_000_000  # curves × the points of the longest


def averaged(rows: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    """A row for each point, on curvecast's scale."""
    curve, size, stderr = (rows[name].to_numpy() for name in ("curve", "size", "stderr"))
    score, train = (metric.from_user(rows[name].to_numpy()) for name in ("score", "train_score"))
    order = np.lexsort([train, score, size, curve])  # by the scores too, so that sums do not depend on the rows' order
    curve, size, score, train, stderr = (values[order] for values in (curve, size, score, train, stderr))
    starts = np.flatnonzero((np.diff(curve, prepend=-1) != 0) | (np.diff(size, prepend=-1) != 0))

    def mean(values: Array, ddof: int = 0) -> Array:
        counts = np.add.reduceat(~np.isnan(values), starts) - ddof
        return np.add.reduceat(np.nan_to_num(values), starts) / np.where(counts > 0, counts, np.nan)

    means, repeats = mean(score), np.add.reduceat(~np.isnan(score), starts)
    spread = mean((score - np.repeat(means, np.diff(starts, append=len(score)))) ** 2, ddof=1)
    stated, (worst, best) = mean((stderr / metric.factor) ** 2), metric.range
    columns = {
        "size": size[starts],
        "score": means,
        "train_score": mean(np.where((train >= worst) & (train <= best), train, np.nan)),
        "stderr": np.sqrt(np.where(np.isnan(stated), spread, stated) / np.maximum(repeats, 1)),
        "repeats": repeats,
    }
    _check_lengths(np.bincount(curve[starts]))
    names = {name: rows[name].array.take(order[starts]) for name in ("dataset", "learner")}
    return pd.DataFrame(names | columns)[repeats > 0]


def _check_lengths(lengths: Array) -> None:
    if lengths.max() > MOST_POINTS or lengths.max() * len(lengths) > MOST_CELLS:
        raise CurvecastError(
            f"has {len(lengths):,} curves of up to {lengths.max():,} sizes; the limits are {MOST_POINTS:,} sizes, and "
            f"{MOST_CELLS:,} for the two multiplied. Split the file, or thin out its longest curve."
        )
