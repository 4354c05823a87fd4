"""Races replayed on LCDB's recorded scores and training times, with out-of-fold networks."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.timing import built, out_of_fold_forecaster
from curvecast.advice.defaults import RISK
from curvecast.advice.racing import race_sizes, run_race
from curvecast.metrics import ACCURACY
from curvecast.study.sources.families import fold_of, lcdb_families
from curvecast.study.sources.lcdb import complete_curves
from tools.pages import markdown


def recorded_sizes(records):
    """The recorded anchors nearest to those that a live race would use."""
    anchors = np.unique(records["size"])
    return sorted({anchors[np.abs(np.log(anchors / size)).argmin()] for size in race_sizes(anchors[-1])})


def ours(records, forecaster, risk=RISK):
    def observe(running, size):
        return records[(records["size"] == size) & records["learner"].isin(running)]

    table = run_race(records["learner"].unique(), recorded_sizes(records), observe, ACCURACY, forecaster, risk)
    return table["learner"][0], table["seconds"].sum()


def by_last_score(records, keep):
    """`keep` chooses who goes on, from the latest scores, best first."""
    running, seconds = records["learner"].unique(), 0.0
    for size in recorded_sizes(records):
        rows = records[(records["size"] == size) & records["learner"].isin(running)].set_index("learner")
        running, seconds = (keep(rows["test"].sort_values(ascending=False)).index, seconds + rows["seconds"].sum())
        if len(running) == 1:
            break
    return running[0], seconds


def outcomes(datasets, strategy):
    rows = []
    for records in datasets:
        full = records[records["size"] == records["size"].max()].set_index("learner")
        winner, seconds = strategy(records)
        rows.append(
            (
                full["test"].max() - full["test"][winner] <= 0.01,
                seconds,
                full["seconds"].sum(),
                fold_of(records["family"][:1])[0],
            )
        )
    return pd.DataFrame(rows, columns=["close", "seconds", "all", "fold"])


def lcdb_records():
    means = complete_curves(pd.read_parquet(*built("results/lcdb/accuracy/means.parquet")))
    return [records for _, records in means.assign(family=means["dataset"].map(lcdb_families())).groupby("dataset")]


def run():
    strategies = {
        "`race`": partial(ours, forecaster=out_of_fold_forecaster()),
        "successive halving": partial(by_last_score, keep=lambda scores: scores[: (len(scores) + 1) // 2]),
        "Last: drop at 0.05 behind": partial(by_last_score, keep=lambda scores: scores[scores >= scores.max() - 0.05]),
        "Last: drop at 0.10 behind": partial(by_last_score, keep=lambda scores: scores[scores >= scores.max() - 0.10]),
    }
    datasets, rows = lcdb_records(), []
    for name, strategy in strategies.items():
        table = outcomes(datasets, strategy)
        held_out = table[table["fold"] >= 2]
        rows.append(
            (
                name,
                f"{table['close'].mean():.1%} ({held_out['close'].mean():.1%})",
                "{:.3f} ({:.3f})".format(*(part["seconds"].sum() / part["all"].sum() for part in (table, held_out))),
                f"{(table['seconds'] / table['all']).median():.2f}",
            )
        )
    return markdown(
        [
            f"strategy, on {len(datasets)} datasets",
            "within 0.01 of the best",
            "share of all training time",
            "share on the median dataset",
        ],
        rows,
    )
