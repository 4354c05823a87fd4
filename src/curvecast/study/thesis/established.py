"""Figure 6.3's cells, with intervals over dataset families."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast.study.grid.bootstrap import family_resamples, interval, resampled_cells
from curvecast.study.grid.errors import Errors
from curvecast.study.grid.means import as_published, cells
from curvecast.study.terms import COMPARISONS, METRICS


def established_cells(errors: Errors, draws: int, subjects: Sequence[str] = COMPARISONS) -> pd.DataFrame:
    """`cells`, with each one's interval, and whether that excludes zero."""
    resamples = family_resamples(errors.families, draws)
    ends = [
        interval(resampled_cells(as_published(errors, subject, metric), resamples))
        for subject in subjects
        for metric in METRICS
    ]
    table = cells(errors, subjects)
    _, lower, upper = np.hstack(ends)[:, table.index]
    return table.assign(lower=lower, upper=upper, established=(lower > 0) | (upper < 0))
