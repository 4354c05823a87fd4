"""Do two curves cross after a segment, and does a method see it coming?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.study.grid.errors import Errors
from curvecast.study.grid.means import tidy


def crossing_counts(errors: Errors, method: str) -> Array:
    """`[dataset, segment, crossed, predicted]` counts of ordered pairs, for the largest target."""
    error = errors.of(method, "binary_error", errors.to_last_anchor)
    crossed = np.abs(errors.order[..., -1:] - errors.order[..., :-1]) == 1
    predicted = np.where(error == 0, crossed, (error == 1) & ~crossed)
    outcome = np.where(np.isnan(error), -1, 2 * crossed + predicted)
    counts = np.stack([(outcome == code).sum(axis=1) for code in range(4)], axis=-1)
    return 2 * counts.reshape(*counts.shape[:2], 2, 2)


def crossings(errors: Errors, methods: Sequence[str] = ("MDS", "MMF")) -> pd.DataFrame:
    counts = [crossing_counts(errors, method).sum(axis=0) for method in methods]
    table = tidy(counts, method=methods, segment=errors.anchors[:-1], crossed=[0, 1], predicted=[0, 1])
    return table.rename(columns={"value": "count"})
