"""Find the best learner without training all of them on everything."""

from typing import Any

import pandas as pd

from curvecast.advice.experiment import set_up
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.racing import RISK, race_sizes, run_race
from curvecast.errors import CurvecastError
from curvecast.files import PathLike
from curvecast.names import LEARNERS
from curvecast.sources.measuring.plan import all_fits
from curvecast.sources.splits import mean_over_splits
from curvecast.sources.tables.columns import metric_named


def race(
    data: Any,
    label: Any,
    *,
    learners: Any = tuple(LEARNERS),
    risk: float = RISK,
    repeats: int = 3,
    scoring: str | None = None,
    time_limit: float = 3600,
    cores: int | None = None,
    journal: PathLike | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Train the learners on growing samples, and drop each once its chance of clearly winning is below `risk`.

    The arguments are as for `measure`. Returns a row for each learner, the winner first: its `result`, the last
    `size` and `score`, its `prediction` on all the rows, its training `seconds`, and the `reason`.
    """
    if not 0 <= risk < 0.5:
        raise CurvecastError(f"The risk must be from 0 to below 0.5, such as 0.05; it is {risk:g}.")
    experiment = set_up(data, label, learners, scoring, repeats, None)
    metric = metric_named(experiment.scoring, -experiment.scoring.startswith("neg_"), 0, False)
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
    return table.assign(reason=table["reason"].mask(table["result"] == "failed", table["learner"].map(failures)))
