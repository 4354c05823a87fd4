"""Means over cells, with intervals over dataset families."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table
from curvecast.study.grid.bootstrap import family_resamples, interval, overall, resampled_cells, scalar_interval
from curvecast.study.grid.errors import Errors
from curvecast.study.grid.means import as_published, cells
from curvecast.study.results import write_result
from curvecast.study.terms import COMPARISONS, METRICS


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


def write_sensitivity(readings: list[str], headlines: list[Path], claims: list[Path], table: Path, csv: Path) -> None:
    """Each reading's headline numbers and verdicts, one below the other."""
    parts = [
        read_table(path).assign(reading=reading)
        for reading, *paths in zip(readings, headlines, claims, strict=True)
        for path in paths
    ]
    columns = ["reading", "method", "metric", "part", "statement", "value", "lower", "upper", "verdict"]
    write_result(pd.concat(parts, ignore_index=True)[columns], table, csv)
