"""The curves that a study evaluates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table
from curvecast.curves import Curves
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.means import mean_over_splits, to_curves
from curvecast.metrics import share_of
from curvecast.study.sources.families import lcdb_families
from curvecast.study.sources.lcdb import HIGGS, complete_curves, lcdb_curves, thesis_curves
from curvecast.study.sources.subset import narrow


def write_curves(
    source: str,
    metric: str,
    score: str,
    subset: dict[str, Any],
    means: Path,
    curves: Path,
    reference: Path,
    splits: Path | None = None,
) -> None:
    """The curves to evaluate, and those that methods may learn from. HIGGS's come from its single fits, `splits`."""
    if splits is None:
        everything = thesis_curves(read_table(means), metric, score)
        narrow(everything, subset["datasets"], subset["learners"]).save(curves)
        everything.save(reference)
        return
    fits = read_table(splits) if source == "rebuilt" else complete_higgs_splits(read_table(splits))
    higgs = (jackknifed_higgs_curves if source == "higgs_jackknife" else higgs_curves)(fits, metric, score)
    narrow(higgs, [], measured_on_higgs(subset["learners"], higgs)).save(curves)
    higgs_reference(read_table(means), metric, score).save(reference)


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
    return to_curves(means, share_of(metric), score)


def complete_higgs_splits(splits: pd.DataFrame) -> pd.DataFrame:
    return splits[splits["learner"].isin(complete_curves(mean_over_splits(splits))["learner"])]


def jackknifed_higgs_curves(splits: pd.DataFrame, metric: str, score: str) -> Curves:
    """HIGGS without each outer seed in turn, since the splits of one share their test rows; and last the whole.

    They are named by numbers up to 0, so that none is taken for one of LCDB's datasets.
    """
    seeds = splits["outer_seed"]
    copies = [splits[seeds != seed].assign(dataset=-number) for number, seed in enumerate(np.unique(seeds), 1)]
    return higgs_curves(pd.concat([*copies, splits.assign(dataset=0)]), metric, score)
