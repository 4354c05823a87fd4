"""Tables with a value for each (segment, target) cell."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import read_table
from curvecast.study.grid.errors import Errors, cell_means
from curvecast.study.terms import COMPARISONS, METRICS


def as_published(errors: Errors, subject: str, metric: str, cells: Array | slice = slice(None)) -> Array:
    """The errors as the thesis's figures count them: without MMF's absolute error from a single anchor."""
    values = errors.of(subject, metric, cells)
    if metric == "absolute_error" and "MMF" in subject.split(" vs "):
        values[..., ~errors.from_two_anchors[cells]] = np.nan
    return values


def subject_column(subjects: Sequence[str]) -> str:
    return "comparison" if " vs " in subjects[0] else "method"


def tidy(values: ArrayLike, **axes: Iterable[object]) -> pd.DataFrame:
    """A row for each element that has a value, labelled along each axis in turn."""
    index = pd.MultiIndex.from_product(list(map(list, axes.values())), names=list(axes))
    return pd.DataFrame({"value": np.ravel(values)}, index).dropna().reset_index()


def cells(errors: Errors, subjects: Sequence[str] = COMPARISONS, published: bool = True) -> pd.DataFrame:
    """The mean of each metric in each cell, for methods or for comparisons."""
    tables = [
        pd.DataFrame(
            {
                subject_column(subjects): subject,
                "metric": metric,
                "segment": errors.segments,
                "target": errors.targets,
                "value": cell_means(as_published(errors, subject, metric) if published else errors.of(subject, metric)),
            }
        )
        for subject in subjects
        for metric in METRICS
    ]
    return pd.concat(tables, ignore_index=True).dropna(subset="value")


def scores(errors: Errors) -> pd.DataFrame:
    """Every method's cells, with the number of fits that failed (and were scored as Last) or did not converge."""
    counts = pd.concat([fit_counts(errors, method).reset_index().assign(method=method) for method in errors.files])
    return cells(errors, list(errors.files), published=False).merge(counts.astype({"segment": float}))


def fit_counts(errors: Errors, method: str) -> pd.DataFrame:
    """For each segment: its curves, and how many of their fits ended badly."""
    table = read_table(errors.files[method][0]).drop_duplicates(["learner", "dataset", "segment"])
    status = table.get("status", pd.Series("", table.index))
    counts = pd.DataFrame({"curves": 1, "failed": status == "failed", "unconverged": status == "unconverged"})
    return counts.groupby(table["segment"]).sum()
