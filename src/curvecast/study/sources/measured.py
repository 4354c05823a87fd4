"""Train LCDB's learners on a sample of rows, a batch of fits at a time."""

from pathlib import Path
from typing import Any

import pandas as pd

from curvecast._helpers.files import read_table, write_table
from curvecast.measuring.fits import Fit, all_fits
from curvecast.measuring.learners import learner_named, prepared
from curvecast.measuring.runner import Runner
from curvecast.measuring.sample import Sample
from curvecast.study.sources.batches import pack


def write_batch(sample: Path, plan: dict[str, Any], batch: int, time_limit: float, dataset: str, fits: Path) -> None:
    """`plan` holds the arguments of `all_fits`. Fits that end are also kept in journal/, beside the sample."""
    rows = Sample.load(sample)
    wanted = [fit for fit in pack(all_fits(**plan))[batch] if fit.size <= rows.training_rows]
    estimators = {name: prepared(learner_named(name), rows.features) for name in {fit.learner for fit in wanted}}
    with Runner(rows, estimators, "accuracy", time_limit, workers=1, journal=sample.parent / "journal") as runner:
        write_table(runner.run(wanted).assign(dataset=dataset), fits)


def join_batches(batches: list[Path], fits: Path) -> None:
    write_table(pd.concat(map(read_table, batches)).sort_values(list(Fit._fields)), fits)
