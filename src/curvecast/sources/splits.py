"""From a row for each fit to a row for each point of a curve."""

import numpy as np
import pandas as pd

from curvecast.curves import Curves, Metric
from curvecast.names import POINT_KEYS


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


def resample_splits(splits: pd.DataFrame, draws: int) -> pd.DataFrame:
    """Bootstrap copies of one dataset's fits as datasets 1, 2, …; dataset 0 is the original.

    A split is drawn whole, for all learners and sizes at once, since they share its rows.
    """
    split = splits.groupby(["outer_seed", "inner_seed"]).ngroup().to_numpy()
    rows = [np.flatnonzero(split == number) for number in range(split.max() + 1)]
    drawn = np.random.default_rng(0).integers(len(rows), size=(draws, len(rows)))
    copies = [np.arange(len(splits)), *(np.concatenate([rows[number] for number in draw]) for draw in drawn)]
    return splits.iloc[np.concatenate(copies)].assign(dataset=np.repeat(np.arange(draws + 1), list(map(len, copies))))
