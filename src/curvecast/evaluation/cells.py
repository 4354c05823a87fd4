"""Tables with a value for each (segment, target) cell."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast.curves import Array
from curvecast.evaluation.errors import Errors, cell_means
from curvecast.metrics import METRICS
from curvecast.settings.names import COMPARISONS


def as_published(errors: Errors, subject: str, metric: str) -> Array:
    """The errors as the thesis's figures count them: without MMF's absolute error from a single anchor."""
    values = errors.of(subject, metric)
    if metric == "absolute_error" and "MMF" in subject.split(" vs "):
        values[..., errors.segments == errors.anchors[0]] = np.nan
    return values


def subject_column(subjects: Sequence[str]) -> str:
    return "comparison" if " vs " in subjects[0] else "method"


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
