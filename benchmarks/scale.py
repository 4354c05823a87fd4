"""The study on ten times LCDB, job by job, and the build's critical path."""

import re
import shutil

import numpy as np
import pandas as pd

from benchmarks.timing import cost_of, fresh_project, median
from curvecast.study.terms import THESIS_METHODS
from tools.pages import markdown

STUDY = "results/studies/thesis"
STEPS = {
    "read LCDB": "results/lcdb/accuracy/means.parquet",
    "compile": "results/cache/compiled",
    "curves": f"{STUDY}/curves.parquet",
    **{method: f"{STUDY}/extrapolations/{method}/all/all/all.parquet" for method in THESIS_METHODS},
    "table": "results/tables/fig6_3.parquet",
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


def job_commands(project):
    """The shell command of each step, as Snakemake would run it."""
    plan = project.run(STEPS["figure"], "--dry-run", "--printshellcmds")
    jobs = dict(re.findall(r"output: ([^,\n]+).*?Shell command: ([^\n]+)", plan, re.DOTALL))
    return {name: jobs[target] for name, target in STEPS.items()}


def run():
    with fresh_project() as (project, build):
        commands, environment = job_commands(project), project.environment | {"OMP_NUM_THREADS": "1"}

        def alone(name):
            return cost_of("bash", "-c", commands[name], cwd=project.folder, env=environment)

        def cold():
            shutil.rmtree(environment["CURVECAST_CACHE"])
            return [alone(name) for name in STEPS]

        build(STEPS["figure"])  # makes the folders
        idle = median([build(STEPS["figure"]).seconds for _ in range(5)])
        once = dict(zip(STEPS, map(median, zip(cold(), cold(), cold(), strict=True)), strict=True))
        for name in ("curves", "reference"):
            path = project.folder / STUDY / f"{name}.parquet"
            ten_times(pd.read_parquet(path)).to_parquet(path)
        tenfold = {name: alone(name) for name in list(STEPS)[3:]}

    rows = [(name, cost, tenfold.get(name, "")) for name, cost in once.items()]
    jobs = {name: cost.seconds for name, cost in once.items()}
    before = max(jobs["read LCDB"] + jobs["curves"], jobs["compile"])
    path = idle + before + max(jobs[method] for method in THESIS_METHODS) + jobs["table"] + jobs["figure"]
    rows = [
        ("Snakemake's start-up", f"{idle:.2g} s", ""),
        *rows,
        ("**all in a row**", f"{idle + sum(jobs.values()):.2g} s", ""),
        ("**the critical path**", f"{path:.2g} s", ""),
    ]
    return markdown(["job, on one thread", "LCDB", "ten times LCDB"], rows)
