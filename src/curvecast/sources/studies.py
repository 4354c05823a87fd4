"""The curves that a study evaluates."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast.arrays import Array
from curvecast.curves import Curves, Metric
from curvecast.errors import unknown
from curvecast.folds import lcdb_families
from curvecast.names import LEARNERS
from curvecast.sources.lcdb import HIGGS, complete_curves, lcdb_curves
from curvecast.sources.splits import mean_over_splits, resample_splits, to_curves


def among(kind: str, labels: Array, wanted: Sequence[object]) -> Array:
    """Which labels are wanted; all, if none are named."""
    names = pd.Index(labels).astype(str)
    for name in map(str, wanted):
        if name not in names:
            raise unknown(kind, name, names.unique())
    return names.isin(list(map(str, wanted))) if wanted else np.ones(len(labels), bool)


def narrow(curves: Curves, datasets: Sequence[object], learners: Sequence[object]) -> Curves:
    curves = curves[among("dataset", curves.dataset, datasets)]
    return curves[among("learner", curves.learner, learners)]


def measured_on_higgs(learners: Sequence[str], curves: Curves) -> Sequence[str]:
    """Some of LCDB's learners have no curve on HIGGS; naming them for the main study is no mistake."""
    return [name for name in learners if name in curves.learner or name not in LEARNERS] or learners


def higgs_reference(means: pd.DataFrame, metric: str, score: str) -> Curves:
    """LCDB at all its anchors, without any version of HIGGS: under no setting is one a neighbour of another."""
    curves = lcdb_curves(complete_curves(means), metric, score)
    return curves[curves.family != lcdb_families()[HIGGS]]


def higgs_curves(splits: pd.DataFrame, metric: str, score: str) -> Curves:
    """From LCDB's fits on HIGGS or from ours. Failed fits have no score, so they count for nothing."""
    means = mean_over_splits(splits).assign(family=lcdb_families()[HIGGS])
    return to_curves(means, Metric(metric), score)


def complete_higgs_splits(splits: pd.DataFrame) -> pd.DataFrame:
    return splits[splits["learner"].isin(complete_curves(mean_over_splits(splits))["learner"])]


def resampled_higgs_curves(splits: pd.DataFrame, metric: str, score: str, draws: int) -> Curves:
    """Named by negative numbers, the original last as 0, so that no copy is taken for one of LCDB's datasets."""
    copies = resample_splits(splits, draws)
    return higgs_curves(copies.assign(dataset=-copies["dataset"]), metric, score)
