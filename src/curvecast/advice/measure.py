"""Build curves from my rows."""

import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.files import PathLike
from curvecast.advice.defaults import MEASURED_LEARNERS, REPEATS, TIME_LIMIT
from curvecast.advice.experiment import Column, Design, Folds, Learners, Rows, Scorer, set_up
from curvecast.advice.fitting import Fitting
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.measuring.fits import all_fits
from curvecast.measuring.procedures import Procedure, Train
from curvecast.measuring.runner import NOT_SAVED, Learning

SIZES, SMALLEST = 8, 16


def measure(
    data: Rows | Train | Mapping[str, Train],
    label: Column = None,
    *,
    learners: Learners = MEASURED_LEARNERS,
    sizes: Sequence[float] | None = None,
    repeats: int = REPEATS,
    scoring: Scorer = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
    journal: PathLike | None = None,
    progress: bool = False,
    group: Column = None,
    time: Column = None,
    independent: bool = False,
    test: Rows | tuple[Rows, ArrayLike] | None = None,
    cv: Folds = None,
    seed: int = 0,
    positive: object = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Build learning curves, by training learners on growing samples of the rows.

    Parameters
    ----------
    data : path, DataFrame, array, sparse matrix, function or dict of functions
        A table that has the column `label`; or the features alone; or ``train(size, seed)``, which returns a score.
    label : str or array-like
        The name of the column to predict; or the labels.
    learners : str, estimator, or a sequence or dict of them
        LCDB's short names, import paths or scikit-learn estimators. A dict names them.
    sizes : sequence of numbers, optional
        Rows, or shares of the training rows. By default up to eight, halving from all of those.
    repeats : int, default 5
        Splits at each size. Five test on every row, up to 25,000.
    scoring : str or scorer, optional
        A scikit-learn scorer; by default accuracy, the AUC where one of two classes is rare, and for regressors the
        RMSE. With a function, the name of what it returns.
    time_limit : float, default 3600
        Seconds for one fit.
    cores : int, optional
        By default all; a function runs once at a time.
    journal : path, optional
        A folder that keeps each fit as it ends. A later call with that folder goes on from them.
    progress : bool, default False
        Show a bar on standard error.
    group, time : str or array-like, optional
        Rows of one group stay on one side; training rows are earlier than test rows. By default both are looked for.
    independent : bool, default False
        Vouch that nothing else ties rows together.
    test : path, DataFrame or (features, labels), optional
        A fixed test set.
    cv : int, splitter or pairs of row numbers, optional
        As in scikit-learn. Each split is a repeat.
    seed : int, default 0
        Of the splits and the learners. A function gets this plus the number of the repeat.
    positive : optional
        The class that F1 and its like are about.
    executor : concurrent.futures.Executor, optional
        Runs the fits, such as a Dask client's ``get_executor()``.

    Returns
    -------
    DataFrame
        A row for each fit, which `predict` and the others read: learner, size, repeat, seconds, train_M, valid_M,
        test_M, failure, pilot_error and perhaps groups; M is the scorer's name.
        A failed fit has a reason and no score.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from curvecast import measure
    >>> fits = measure(*load_digits(return_X_y=True), learners="KNei", sizes=[50, 800], repeats=2)
    >>> fits["size"].tolist()
    [50, 50, 800, 800]
    """
    fitting, asked = Fitting(time_limit, cores, executor, journal, progress), np.ravel([] if sizes is None else sizes)
    if callable(data) or isinstance(data, Mapping):
        if any(option is not None for option in (label, group, time, test, cv, positive)):
            raise CurvecastError("A function or a command splits its own rows, so it takes no options about them.")
        return _of_procedures(data, asked.tolist(), repeats, str(scoring or "score"), seed, fitting)
    design = Design(repeats, scoring, positive, group, time, independent, test, cv, seed)
    shares = asked.max(initial=0) <= 1
    experiment = set_up(data, label, learners, design, 0 if shares else int(asked.max()))
    rows = experiment.training_rows
    given = [int(size * rows if shares else size) for size in asked]
    if given and not 2 <= min(given) <= max(given) <= rows:
        raise CurvecastError(f"Sizes must lie between 2 and the {rows:,} rows that are left for training.")
    chosen = experiment.possible(given or halvings(rows, SIZES))
    fits = _fits(experiment.trainings(errors_from=chosen[-1]), chosen, len(experiment.splits), fitting)

    errors = experiment.pilot_errors(fits)
    last = fits.groupby(["learner", "size"])["test"].mean().groupby("learner").last()
    if verdict := experiment.no_better_than_a_guess(fits, last.idxmax(), last.max()):
        warnings.warn(verdict, CurvecastWarning, stacklevel=2)
    table = _named(fits, experiment.scoring.name).assign(pilot_error=fits["learner"].map(errors))
    table = experiment.with_groups(table)
    table.attrs = fits.attrs | {"reading": experiment.table.reading}
    return table


def halvings(rows: int, most: int) -> list[int]:
    return [size for step in range(most - 1, -1, -1) if (size := round(rows / 2**step)) >= SMALLEST or not step]


def _of_procedures(
    given: Any, sizes: list[float], repeats: int, scoring: str, seed: int, fitting: Fitting
) -> pd.DataFrame:
    named = (
        given if isinstance(given, Mapping) else {getattr(given, "__name__", type(given).__name__).strip("<>"): given}
    )
    if not named or not all(map(callable, named.values())):
        raise CurvecastError("A dict must name functions of a size and a seed. For rows, give a DataFrame.")
    if not sizes or min(sizes) < 1 or any(size % 1 for size in sizes) or repeats < 1:
        raise CurvecastError("A function or a command needs sizes, as whole numbers above 0, and at least one repeat.")
    procedures = {str(name): Procedure.of(train, seed, scoring) for name, train in named.items()}
    return _named(_fits(procedures, sorted(set(map(int, sizes))), repeats, fitting, alone=True), scoring)


def _fits(
    learners: Mapping[str, Learning], sizes: list[int], repeats: int, fitting: Fitting, alone: bool = False
) -> pd.DataFrame:
    fits = all_fits(learners, sizes, repeats, 1)
    with fitting.of(learners, alone) as fit:
        table = fit(fits, f"{len(fits)} fits")
    if table["test"].isna().all():
        raise CurvecastError(f"Every fit failed. The last one said: {table['failure'].iloc[-1]}")
    table.attrs["journal_keys"] = [learner.key for learner in learners.values()]
    return table


def _named(fits: pd.DataFrame, scoring: str) -> pd.DataFrame:
    scores = {part: f"{part}_{scoring}" for part in ("train", "valid", "test")}
    return fits.drop(columns=["inner_seed", *NOT_SAVED]).rename(columns={"outer_seed": "repeat", **scores})
