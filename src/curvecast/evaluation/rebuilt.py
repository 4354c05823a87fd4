"""Rebuilt HIGGS curves beside LCDB's."""

import pandas as pd

from curvecast.sources.splits import mean_over_splits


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
