"""Train LCDB's learners on a sample of rows, a batch of fits at a time."""

from pathlib import Path
from typing import Any

import joblib
import pandas as pd
import sklearn

from curvecast._helpers.files import read_table, write_table
from curvecast.exceptions import CurvecastError
from curvecast.measuring.fits import Fit, all_fits
from curvecast.measuring.learners import learner_named
from curvecast.measuring.pools import own_workers
from curvecast.measuring.preparation import prepared
from curvecast.measuring.runner import NOT_SAVED, Runner, pickled
from curvecast.measuring.sample import Sample
from curvecast.measuring.training import Training
from curvecast.study.sources.batches import pack

PROTOCOL = 1  # raise this when a change to splitting or fitting changes scores, so that stored fits are not reused


def write_batch(sample: Path, plan: dict[str, Any], batch: int, time_limit: float, dataset: str, fits: Path) -> None:
    """`plan` holds the arguments of `all_fits`. Fits that end are also kept in journal/, beside the sample."""
    rows = Sample.load(sample)
    wanted = [fit for fit in pack(all_fits(**plan))[batch] if fit.size <= rows.training_rows]
    learners = {name: _training(name, rows) for name in {fit.learner for fit in wanted}}
    with own_workers(1, time_limit, pickled([learner.code for learner in learners.values()])) as pool:
        table = Runner(learners, pool._replace(at_once=1), time_limit, sample.parent / "journal").run(wanted)
    for fit in table.dropna(subset="interrupted").itertuples():
        raise CurvecastError(
            f"Fitting {fit.learner} on {fit.size} rows {fit.failure}. "
            "Finished fits are kept; run again with more memory, or without that learner."
        )
    write_table(table.drop(columns=NOT_SAVED).assign(dataset=dataset), fits)


def _training(name: str, rows: Sample) -> Training:
    estimator = prepared(learner_named(name), rows.features)
    key = joblib.hash((PROTOCOL, sklearn.__version__, rows.digest, name, estimator, "accuracy"))
    return Training(rows, estimator, "accuracy", key)


def join_batches(batches: list[Path], fits: Path) -> None:
    write_table(pd.concat(map(read_table, batches)).sort_values(list(Fit._fields)), fits)
