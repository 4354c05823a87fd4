"""`measure` and `race` through the command line and through Python, on a small table and a large one."""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.datasets import load_digits, make_classification

from benchmarks.timing import CURVECAST, beside, cost_in_python, cost_of
from tools.pages import markdown

LEARNERS = ["LogR", "linD", "KNei", "dTre", "xTrs"]
# The same sizes and number of splits, and as many held-out rows as `measure` has in its two sets.
PEER = f"""
import sys, pandas as pd
from sklearn.model_selection import ShuffleSplit, learning_curve
from curvecast.measuring.learners import learner_named

table, sizes = pd.read_csv(sys.argv[1]), pd.read_csv(sys.argv[2])["size"].unique()
rows, splits = (table.drop(columns="target").to_numpy(), table["target"]), ShuffleSplit(5, train_size=int(max(sizes)))
for name in {LEARNERS}:
    learning_curve(learner_named(name), *rows, train_sizes=sizes, cv=splits, n_jobs=-1)
"""


def tables():
    yield "digits", load_digits(as_frame=True).frame
    features, labels = make_classification(20_000, 20, n_informative=10, random_state=0)
    yield "generated", pd.DataFrame(features).add_prefix("x").assign(target=labels)


def run():
    rows = []
    for name, table in tables():
        with tempfile.TemporaryDirectory() as folder:
            table.to_csv(file := Path(folder, "rows.csv"), index=False)
            for job in ("measure", "race"):
                learners = [f"--learner={learner}" for learner in LEARNERS]
                ours = cost_of(CURVECAST, job, file, "--label=target", *learners, cwd=folder)
                set_up = f"table = pd.read_csv({str(file)!r}); curvecast.{job}"
                python = cost_in_python(set_up, f"curvecast.{job}(table, 'target', learners={LEARNERS})")
                peer = job == "measure" and cost_of(sys.executable, "-c", PEER, file, "rows-curves.csv", cwd=folder)
                note = beside(ours, peer, "`learning_curve`") if peer else ""
                rows.append((f"`{job}`, {name}, {len(table):,} rows", ours, python, note))
    return markdown(["job", "command line", "Python, once imported", "beside the command line"], rows)
