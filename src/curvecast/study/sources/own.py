"""A user's own curves as a study."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.console import say
from curvecast._helpers.files import read_table
from curvecast.curves import POINT_KEYS, Curves
from curvecast.measuring.means import mean_over_splits, to_curves
from curvecast.methods.mds.reference import shipped_reference
from curvecast.metrics import ACCURACY
from curvecast.reading.reader import read_curves
from curvecast.study.sources.subset import narrow

MOST_ANCHORS = 24


def write_curves(
    fits: list[Path],
    k: int,
    subset: dict[str, Any],
    curves: Path,
    reference: Path,
    file: Path | None = None,
    metric: str | None = None,
) -> None:
    """From a file of curves, or else from the fits that were measured on tables of rows."""
    if file:
        given = read_curves(file, metric=metric)
        say(given.reading)
    else:
        given = to_curves(mean_over_splits(pd.concat(map(read_table, fits))), ACCURACY)
    given = on_common_sizes(given)
    narrow(given, subset["datasets"], subset["learners"]).save(curves)
    neighbours_for(given, k, shipped_reference()).save(reference)


def on_common_sizes(curves: Curves) -> Curves:
    """Cells need sizes that curves share. Where there are many, each moves to the nearest half octave."""
    if len(curves.anchors) <= MOST_ANCHORS:
        return curves
    sizes = np.exp2(np.round(2 * np.log2(curves.sizes)) / 2)
    table = replace(curves, sizes=sizes.round() if curves.counted.all() else sizes).to_table()
    return Curves.from_table(table.groupby([*POINT_KEYS, "family"], as_index=False).mean(), curves.metric, curves.unit)


def neighbours_for(curves: Curves, k: int, lcdb: Curves) -> Curves:
    """The user's other datasets if there are enough; otherwise LCDB's, where its scores and sizes are comparable."""
    enough = pd.Series(curves.dataset).nunique() > k
    return curves if enough or not curves.counted.all() or not curves.metric.bounded else lcdb
