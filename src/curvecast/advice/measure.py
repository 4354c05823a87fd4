"""Build curves from my rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from curvecast.advice.experiment import set_up
from curvecast.errors import CurvecastError
from curvecast.files import PathLike
from curvecast.sources.measuring.plan import all_fits

LEARNERS = ("LogR", "rFor", "GrBo", "KNei")
SIZES, SMALLEST = 8, 16


def measure(
    data: Any,
    label: Any,
    *,
    learners: Any = LEARNERS,
    sizes: Sequence[float] | None = None,
    repeats: int = 5,
    scoring: str | None = None,
    time_limit: float = 3600,
    cores: int | None = None,
    journal: PathLike | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Train learners on growing samples, and return a row for each fit, which `predict` and the others read.

    `data` is a path or a DataFrame with the column `label`; or features, with the labels as `label`.
    `learners` are LCDB's short names, import paths, scikit-learn estimators, or a dict of named estimators.
    Sizes halve from all the training rows, unless given as rows or as shares of those. Fits that end are kept in
    the folder `journal`, and a later call with that folder goes on from them. A failed fit has a reason and no score.
    """
    asked = [] if sizes is None else np.ravel(sizes).tolist()
    shares = max(asked, default=0) <= 1
    experiment = set_up(data, label, learners, scoring, repeats, None if shares else int(max(asked)))
    rows = experiment.sample.training_rows
    given = sorted({int(size * rows if shares else size) for size in asked})
    if given and not 2 <= given[0] <= given[-1] <= rows:
        raise CurvecastError(f"Sizes must lie between 2 and the {rows:,} rows that are left for training.")
    fits = all_fits(experiment.estimators, given or halvings(rows, SIZES), repeats, 1)
    with experiment.fitting(time_limit, cores, journal, progress) as fit:
        table = fit(fits, f"{len(fits)} fits")
    if table["test"].isna().all():
        raise CurvecastError(f"Every fit failed. The last one said: {table['failure'].iloc[-1]}")
    scores = {part: f"{part}_{experiment.scoring}" for part in ("train", "valid", "test")}
    return table.drop(columns="inner_seed").rename(columns={"outer_seed": "repeat", **scores})


def halvings(rows: int, most: int) -> list[int]:
    return [size for step in range(most - 1, -1, -1) if (size := round(rows / 2**step)) >= SMALLEST]
