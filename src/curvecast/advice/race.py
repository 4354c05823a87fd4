"""Find the best learner without training all of them on everything."""

import warnings
from concurrent.futures import Executor
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.files import PathLike
from curvecast.advice.defaults import DEFAULT_LEVEL, REPEATS, RISK, TIME_LIMIT
from curvecast.advice.experiment import Column, Design, Experiment, Folds, Learners, Rows, Scorer, set_up
from curvecast.advice.fitting import Fitting
from curvecast.advice.forecasting import TRAINING_LUCK
from curvecast.advice.racing.budget import Budget
from curvecast.advice.racing.course import Course, sample_sizes, worth_of_a_row
from curvecast.advice.racing.engine import WINNER, Race, check_risk
from curvecast.advice.racing.history import Outcome, Trial
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.fits import Fit
from curvecast.measuring.training import UNDEFINED
from curvecast.measuring.worker import is_for_want_of_resources
from curvecast.metrics import Metric


def race(
    data: Rows,
    label: str | ArrayLike,
    *,
    learners: Learners = tuple(LEARNERS),
    risk: float = RISK,
    budget: float | None = None,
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
    """Train the learners on growing samples, and drop each once it is unlikely to win.

    Parameters
    ----------
    data, label
        As for `measure`.
    learners : str, estimator, or a sequence or dict of them
        As for `measure`; by default all 20 of LCDB's.
    risk : float, default 0.03
        A learner is dropped once its chance of clearly winning is below this.
    budget : float, optional
        Seconds for the whole race. With one, the result depends on the machine's speed.
    repeats : int, default 5
        The most splits that a finalist is scored on.
    scoring, time_limit, cores, journal, progress, group, time, independent, test, cv, seed, positive, executor
        As for `measure`.

    Returns
    -------
    DataFrame
        A row for each learner, the winner first and then by how far they came: learner, result, the last size and
        score, the prediction on all the rows with lower and upper, chance, the seconds of training and scoring, the
        reason, and the number of splits at that size. `plot_race` draws it.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from curvecast import race
    >>> race(*load_digits(return_X_y=True), learners=["KNei", "xTre"])["learner"].tolist()
    ['KNei', 'xTre']
    """
    check_risk(risk)
    clock, fitting = None if budget is None else Budget(budget), Fitting(time_limit, cores, executor, journal, progress)
    experiment = set_up(
        data, label, learners, Design(repeats, scoring, positive, group, time, independent, test, cv, seed)
    )
    names, rounds = list(experiment.estimators), []
    with fitting.of(experiment.trainings(errors_from=0, brief=True), deadline=clock.end if clock else np.inf) as fit:

        def observe(trials: list[Trial]) -> dict[Trial, Outcome]:
            wanted = [Fit(names[trial.candidate], trial.size, trial.split, 0) for trial in trials]
            rounds.append(fit(wanted, f"{len({one.learner for one in wanted})} learners on {trials[0].size:,} rows"))
            return {
                Trial(names.index(row.learner), row.size, row.outer_seed): _outcome(row)
                for row in rounds[-1].fillna({"failure": "", "seconds": 0, "scoring_seconds": 0}).itertuples()
            }

        course = _course(experiment)
        table = Race(names, course, observe, experiment.scoring.metric, risk, clock, fitting.workers()).run()
    table = table.reset_index(drop=True)
    if not table["size"].any():
        raise CurvecastError(f"No fit ended within the budget of {budget:g} s. Give it more time.")
    if table["result"][0] != WINNER or np.isnan(table["score"][0]):
        raise CurvecastError(f"No learner gave a score. {table['learner'][0]}: {table['reason'][0]}")
    fits = pd.concat(rounds)
    table = _with_pilot_bands(table, experiment.pilot_errors(fits), experiment.scoring.metric)
    if verdict := experiment.no_better_than_a_guess(fits, table["learner"][0], table["prediction"][0]):
        warnings.warn(verdict, CurvecastWarning, stacklevel=2)
        table.loc[0, "reason"] = "Best, but not clearly better than a constant guess."
    table = experiment.with_groups(table)
    table.attrs |= {"reading": experiment.table.reading, "doubt": verdict}
    return table


def _course(experiment: Experiment) -> Course:
    (rows,), splits = experiment.possible([experiment.training_rows]), experiment.splits
    worth = worth_of_a_row(experiment.table.labels) if experiment.classes else 1.0
    samples = [size for size in experiment.possible(sample_sizes(rows, len(splits), worth)) if size < rows]
    return Course(tuple(samples), rows, len(splits), worth * len(splits[0].test))


def _outcome(fit: Any) -> Outcome:
    failure = "" if fit.failure == UNDEFINED else fit.failure
    return Outcome(fit.test, fit.train, fit.seconds + fit.scoring_seconds, failure, is_for_want_of_resources(failure))


def _with_pilot_bands(table: pd.DataFrame, errors: pd.Series, metric: Metric) -> pd.DataFrame:
    """A score on all the rows needs no forecast, but would move with another sample of rows."""
    reach = table["learner"].map(errors) * np.sqrt(1 + TRAINING_LUCK) * NormalDist().inv_cdf((1 + DEFAULT_LEVEL) / 2)
    ends = {"lower": table["prediction"] - reach, "upper": table["prediction"] + reach}
    return table.fillna({name: end.clip(metric.low, metric.high) for name, end in ends.items()})
