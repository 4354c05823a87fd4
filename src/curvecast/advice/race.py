"""Find the best learner without training all of them on everything."""

import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.files import PathLike
from curvecast.advice.defaults import RACE_REPEATS, RISK, TIME_LIMIT
from curvecast.advice.experiment import Learners, Rows, set_up
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.racing import race_sizes, run_race
from curvecast.exceptions import CurvecastError
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.fits import all_fits
from curvecast.measuring.means import mean_over_splits
from curvecast.reading.meaning import scorer_metric


def race(
    data: Rows,
    label: str | ArrayLike,
    *,
    learners: Learners = tuple(LEARNERS),
    risk: float = RISK,
    repeats: int = RACE_REPEATS,
    scoring: str | None = None,
    time_limit: float = TIME_LIMIT,
    cores: int | None = None,
    journal: PathLike | None = None,
    progress: bool = False,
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
        Random splits at each size.
    scoring, time_limit, cores, journal, progress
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
    experiment = set_up(data, label, learners, scoring, repeats, None)
    metric = scorer_metric(experiment.scoring)
    sizes, failures = race_sizes(experiment.sample.training_rows), {}
    with experiment.fitting(time_limit, cores, journal, progress) as fit:

        def observe(running: list[str], size: int) -> pd.DataFrame:
            table = fit(all_fits(running, [size], repeats, 1), f"{len(running)} learners on {size:,} rows")
            failures.update(table.dropna(subset="failure")[["learner", "failure"]].to_numpy())
            # Neither held-out set has been used for anything else, so both count.
            table = table.assign(
                dataset="",
                test=metric.from_user((table["valid"] + table["test"]) / 2),
                train=metric.from_user(table["train"]),
            )
            return mean_over_splits(table.assign(seconds=table["seconds"] * repeats))

        table = run_race(list(experiment.estimators), sizes, observe, metric, Forecaster(), risk)
    table.attrs["metric"] = metric
    return table.assign(reason=table["reason"].mask(table["result"] == "failed", table["learner"].map(failures)))
