"""From a row for each fit to a row for each point of a curve."""

import numpy as np
import pandas as pd

KEYS = ["dataset", "learner", "size"]


def mean_over_splits(splits: pd.DataFrame) -> pd.DataFrame:
    """Mean scores and training time, and standard errors.

    Ties between learners are exact equality, so the means must be pandas' own, in float64 and in file order.
    """
    groups = splits.groupby(KEYS, observed=True)
    means = groups[["train", "valid", "test", "seconds"]].mean()
    held_out = groups[["valid", "test"]]
    stderrs = (held_out.std() / np.sqrt(held_out.count())).add_suffix("_stderr")
    return means.join(stderrs).reset_index().astype({"learner": str})
