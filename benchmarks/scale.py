"""The study on ten times LCDB, job by job, and the build's critical path."""

import numpy as np
import pandas as pd

from benchmarks.timing import fresh_project, median
from curvecast.names import THESIS_METHODS
from tools.pages import markdown

STUDY = "results/studies/thesis"
STEPS = {
    "read LCDB": "results/lcdb/accuracy/means.parquet",
    "compile": "results/cache/compiled",
    "curves": f"{STUDY}/curves.parquet",
    **{method: f"{STUDY}/extrapolations/{method}/all/all/all.parquet" for method in THESIS_METHODS},
    "table": "results/fig6_3.csv",
    "figure": "results/fig6_3.pdf",
}


def ten_times(table):
    """Ten perturbed copies of each dataset."""
    random = np.random.default_rng(0)
    copies = [
        table.assign(
            dataset=table["dataset"] + 100_000 * copy,
            score=(table["score"] + random.normal(0, 0.005, len(table))).clip(0, 1),
        )
        for copy in range(10)
    ]
    return pd.concat(copies)


def run():
    with fresh_project() as (project, build):
        folder = project.folder
        once = {name: build(target) for name, target in STEPS.items()}
        idle = median([build(STEPS["figure"]).seconds for _ in range(5)])
        for name in ("curves", "reference"):
            ten_times(pd.read_parquet(folder / STUDY / f"{name}.parquet")).to_parquet(
                folder / STUDY / f"{name}.parquet"
            )
        tenfold = {name: build(STEPS[name]) for name in list(STEPS)[3:]}

    def alone(cost):
        return cost and cost._replace(seconds=cost.seconds - idle)

    rows = [(name, alone(cost), alone(tenfold.get(name)) or "") for name, cost in once.items()]
    jobs = {name: alone(cost).seconds for name, cost in once.items()}
    before = max(jobs["read LCDB"] + jobs["curves"], jobs["compile"])
    path = idle + before + max(jobs[method] for method in THESIS_METHODS) + jobs["table"] + jobs["figure"]
    rows = [
        ("Snakemake's start-up", f"{idle:.2g} s", ""),
        *rows,
        ("**all in a row**", f"{idle + sum(jobs.values()):.2g} s", ""),
        ("**the critical path**", f"{path:.2g} s", ""),
    ]
    return markdown(["job, on one thread", "LCDB", "ten times LCDB"], rows)
