"""Rebuilt HIGGS curves beside LCDB's."""

from pathlib import Path

import pandas as pd

from curvecast._helpers.files import read_table
from curvecast._helpers.text import counted
from curvecast.measuring.means import mean_over_splits
from curvecast.study.results import Result


def write_comparison(fits: Path, lcdb_splits: Path, result: Result) -> None:
    table = beside_lcdb(read_table(fits), read_table(lcdb_splits))
    result.write(table, learners=counted(table["learner"].nunique(), "learner"))


def beside_lcdb(fits: pd.DataFrame, lcdb_splits: pd.DataFrame) -> pd.DataFrame:
    """A row for each learner and size that was tried, with its failures and the commonest reason."""
    keys = ["learner", "size"]
    ours, theirs = (mean_over_splits(splits).set_index(keys) for splits in (fits, lcdb_splits))
    failures = fits.dropna(subset="failure").groupby(keys)["failure"]
    table = pd.DataFrame({"rebuilt": ours["test"], "rebuilt_stderr": ours["test_stderr"]})
    table = table.assign(
        lcdb=theirs["test"], failed=failures.size(), reason=failures.agg(lambda reasons: reasons.mode().iloc[0])
    )
    gap = (table["rebuilt"] - table["lcdb"]).abs().groupby("learner").transform("mean")
    return table.assign(mean_gap=gap, failed=table["failed"].fillna(0).astype(int)).reset_index()
