"""From a row for each fit to a row for each point of a curve."""

import numpy as np
import pandas as pd

from curvecast.curves import POINT_KEYS, Curves
from curvecast.metrics import Metric


def mean_over_splits(splits: pd.DataFrame) -> pd.DataFrame:
    """Mean scores and training time, and standard errors.

    Ties between learners are exact equality, so the means must be pandas' own, in float64 and in file order.
    """
    groups = splits.groupby(POINT_KEYS, observed=True)
    means = groups[["train", "valid", "test", "seconds"]].mean()
    held_out = groups[["valid", "test"]]
    stderrs = (held_out.std() / np.sqrt(held_out.count())).add_suffix("_stderr")
    return means.join(stderrs).reset_index().astype({"learner": str})


def to_curves(means: pd.DataFrame, metric: Metric, score: str = "test") -> Curves:
    """Curves of the `test` or the `valid` means."""
    columns = {"score": means[score], "stderr": means[f"{score}_stderr"], "train_score": means["train"]}
    return Curves.from_table(means.assign(**columns).dropna(subset="score"), metric)
