"""Means over cells, with intervals over dataset families."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast.arrays import Array
from curvecast.evaluation.bootstrap import family_resamples, interval, resampled_cells, scalar_interval
from curvecast.evaluation.cells import as_published, cells
from curvecast.evaluation.errors import Errors, mean
from curvecast.metrics import METRICS
from curvecast.names import COMPARISONS


def overall(errors: Errors, subject: str, metric: str, resamples: Array, which: Array | slice = slice(None)) -> Array:
    """Each resample's mean over the cells."""
    return mean(resampled_cells(errors.of(subject, metric, which), resamples), 1)


def headline(errors: Errors, draws: int) -> pd.DataFrame:
    resamples = family_resamples(errors.families, draws)
    return pd.DataFrame(
        {"method": method, "metric": metric, **scalar_interval(overall(errors, method, metric, resamples))}
        for method in errors.files
        for metric in METRICS
    )


def established_cells(errors: Errors, draws: int, subjects: Sequence[str] = COMPARISONS) -> pd.DataFrame:
    """`cells`, with each one's interval, and whether that excludes zero."""
    resamples = family_resamples(errors.families, draws)
    ends = [
        interval(resampled_cells(as_published(errors, subject, metric), resamples))
        for subject in subjects
        for metric in METRICS
    ]
    table = cells(errors, subjects)
    lower, upper = (np.concatenate([end[name] for end in ends])[table.index] for name in ("lower", "upper"))
    return table.assign(lower=lower, upper=upper, established=(lower > 0) | (upper < 0))


def sensitivity(*tables: pd.DataFrame, readings: Sequence[str]) -> pd.DataFrame:
    """From each reading's headline table and then its claims table."""
    parts = [table.assign(reading=readings[place // 2]) for place, table in enumerate(tables)]
    columns = ["reading", "method", "metric", "part", "statement", "value", "lower", "upper", "verdict"]
    return pd.concat(parts, ignore_index=True)[columns]
