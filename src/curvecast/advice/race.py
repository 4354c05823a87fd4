"""Find the best learner without training all of them on everything."""

import warnings
from concurrent.futures import Executor

import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.files import PathLike
from curvecast.advice.defaults import RACE_REPEATS, RISK, TIME_LIMIT
from curvecast.advice.experiment import Column, Design, Folds, Learners, Rows, Scorer, set_up
from curvecast.advice.fitting import Fitting
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.racing import race_sizes, run_race
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.fits import all_fits
from curvecast.measuring.means import mean_over_splits


def race(
    data: Rows,
    label: str | ArrayLike,
    *,
    learners: Learners = tuple(LEARNERS),
    risk: float = RISK,
    repeats: int = RACE_REPEATS,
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
    """Train the learners on growing samples, and drop each once it is unlikely to win.

    Parameters
    ----------
    data, label
        As for `measure`.
    learners : str, estimator, or a sequence or dict of them
        As for `measure`; by default all 20 of LCDB's.
    risk : float, default 0.05
        A learner is dropped once its chance of clearly winning is below this.
    repeats : int, default 3
        Splits at each size.
    scoring, time_limit, cores, journal, progress, group, time, independent, test, cv, seed, positive, executor
        As for `measure`.

    Returns
    -------
    DataFrame
        A row for each learner, the winner first: learner, result, the last size and score, the prediction on all the
        rows with lower and upper, chance, the training seconds, and the reason.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from curvecast import race
    >>> race(*load_digits(return_X_y=True), learners=["KNei", "xTre"])["learner"].tolist()
    ['KNei', 'xTre']
    """
    if not 0 <= risk < 0.5:
        raise CurvecastError(f"The risk must be from 0 to below 0.5, such as 0.05; it is {risk:g}.")
    fitting = Fitting(time_limit, cores, executor, journal, progress)
    experiment = set_up(
        data, label, learners, Design(repeats, scoring, positive, group, time, independent, test, cv, seed)
    )
    metric, splits, failures = experiment.scoring.metric, len(experiment.splits), {}
    sizes, rounds = experiment.possible(race_sizes(experiment.training_rows)), []
    with fitting.of(experiment.trainings(errors_from=0)) as fit:

        def observe(running: list[str], size: int) -> pd.DataFrame:
            fits = fit(all_fits(running, [size], splits, 1), f"{len(running)} learners on {size:,} rows")
            failures.update(fits.dropna(subset="failure")[["learner", "failure"]].to_numpy())
            rounds.append(fits)
            scores = {part: metric.from_user(fits[part]) for part in ("train", "test")}
            means = mean_over_splits(fits.assign(dataset="", seconds=fits["seconds"] * splits, **scores))
            return means.assign(pilot_error=means["learner"].map(experiment.pilot_errors(fits)) / abs(metric.factor))

        table = run_race(list(experiment.estimators), sizes, observe, metric, Forecaster(), risk)
    table["reason"] = table["reason"].mask(table["result"] == "failed", table["learner"].map(failures))
    if verdict := experiment.no_better_than_a_guess(pd.concat(rounds), table["learner"][0], table["prediction"][0]):
        warnings.warn(verdict, CurvecastWarning, stacklevel=2)
        table.loc[0, "reason"] = "Best, but not clearly better than a constant guess."
    table = experiment.with_groups(table)
    table.attrs = {"metric": metric, "reading": experiment.table.reading, "doubt": verdict}
    return table
