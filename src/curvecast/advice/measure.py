"""Build curves from my rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.files import PathLike
from curvecast.advice.defaults import MEASURE_REPEATS, MEASURED_LEARNERS, TIME_LIMIT
from curvecast.advice.experiment import Learners, Rows, set_up
from curvecast.exceptions import CurvecastError
from curvecast.measuring.fits import all_fits

SIZES, SMALLEST = 8, 16


def measure(
    data: Rows,
    label: str | ArrayLike,
    *,
    learners: Learners = MEASURED_LEARNERS,
    sizes: Sequence[float] | None = None,
    repeats: int = MEASURE_REPEATS,
    scoring: str | None = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
    journal: PathLike | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Build learning curves, by training learners on growing samples of the rows.

    Parameters
    ----------
    data : path, DataFrame, array or sparse matrix
        A table that has the column `label`; or the features alone.
    label : str or array-like
        The name of the column to predict; or the labels.
    learners : str, estimator, or a sequence or dict of them
        LCDB's short names, import paths or scikit-learn estimators. A dict names them.
    sizes : sequence of numbers, optional
        Rows, or shares of the training rows. By default up to eight, halving from all of those.
    repeats : int, default 5
        Random splits at each size.
    scoring : str, optional
        A scikit-learn scorer; by default accuracy, and for regressors the RMSE.
    time_limit : float, default 3600
        Seconds for one fit.
    cores : int, optional
        By default all.
    journal : path, optional
        A folder that keeps each fit as it ends. A later call with that folder goes on from them.
    progress : bool, default False
        Show a bar on standard error.

    Returns
    -------
    DataFrame
        A row for each fit, which `predict` and the others read: learner, size, repeat, seconds, train_M, valid_M,
        test_M, failure, where M is the scorer's name. A failed fit has a reason and no score.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from curvecast import measure
    >>> fits = measure(*load_digits(return_X_y=True), learners="KNei", sizes=[50, 800], repeats=2)
    >>> fits["size"].tolist()
    [50, 50, 800, 800]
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
