"""A user's own curves as a study."""

from dataclasses import replace

import numpy as np
import pandas as pd

from curvecast.curves import Curves
from curvecast.names import POINT_KEYS

MOST_ANCHORS = 24


def on_common_sizes(curves: Curves) -> Curves:
    """Cells need sizes that curves share. Where there are many, each moves to the nearest half octave."""
    if len(curves.anchors) <= MOST_ANCHORS:
        return curves
    sizes = np.exp2(np.round(2 * np.log2(curves.sizes)) / 2)
    table = replace(curves, sizes=sizes if curves.shares else sizes.round()).to_table()
    return Curves.from_table(
        table.groupby([*POINT_KEYS, "family"], as_index=False).mean(), curves.metric, curves.shares
    )


def neighbours_for(curves: Curves, k: int, lcdb: Curves) -> Curves:
    """The user's other datasets if there are enough; otherwise LCDB's, where its scores and sizes are comparable."""
    enough = pd.Series(curves.dataset).nunique() > k
    return curves if enough or curves.shares or not curves.metric.bounded else lcdb
