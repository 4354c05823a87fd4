"""One search on one task, in one thread. Each is kept in results/benchmarks, so that a stopped benchmark goes on."""

import time
import warnings

import pandas as pd
from joblib import Memory
from sklearn.metrics import get_scorer
from threadpoolctl import threadpool_limits

from benchmarks.search.contestants import CONTESTANTS, refitted
from benchmarks.search.tasks import TUNING, UNTOUCHED, rows_of
from tools.pages import ROOT

TASKS = {task.name: task for task in TUNING + UNTOUCHED}
memory = Memory(ROOT / "results/benchmarks", verbose=0)


@memory.cache
def fresh_scores(name):
    task = TASKS[name]
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        return [get_scorer(task.scoring)(refitted(task, one), *rows_of(task)[1]) for one in range(len(task.candidates))]


@memory.cache
def search(name, method, setting, seed):
    """The choice, and the processor's seconds: in one thread they are the wall time on an idle machine."""
    rows_of(TASKS[name])
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        began = time.process_time()
        return CONTESTANTS[method, setting][0](TASKS[name], seed), time.process_time() - began


def all_runs():
    rows = []
    for name in TASKS:
        scores = fresh_scores(name)
        for (method, setting), (_, seeds) in CONTESTANTS.items():
            for seed in range(seeds):
                chosen, seconds = search(name, method, setting, seed)
                rows.append((name, method, setting, max(scores) - scores[chosen], seconds))
    runs = pd.DataFrame(rows, columns=["task", "method", "setting", "regret", "seconds"])
    return runs.groupby(["task", "method", "setting"], sort=False, as_index=False).mean()
