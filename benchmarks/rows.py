"""`measure`, `race` and the search through each interface, on small tables and large ones."""

import sys
import tempfile
from pathlib import Path

import numpy as np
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
SEARCH = """
from curvecast import LearningCurveSearchCV
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.experimental import enable_halving_search_cv
from sklearn.model_selection import GridSearchCV, HalvingGridSearchCV

grid = {"max_depth": [4, 8, 16, None], "max_features": [0.1, 0.3, 0.6], "min_samples_leaf": [1, 10]}
labels = table.pop("target")
"""
SIZES = [2**power for power in range(4, 12)]


def tables():
    yield "digits", load_digits(as_frame=True).frame
    features, labels = make_classification(20_000, 20, n_informative=10, random_state=0)
    yield "generated", pd.DataFrame(features).add_prefix("x").assign(target=labels)


def visits(rows):
    """With groups, dates, categories and free text, which all have to be found and prepared."""
    random = np.random.default_rng(0)
    patient, words = random.integers(rows // 5, size=rows), random.integers(900, size=(rows, 6))
    trait = random.normal(size=rows // 5)[patient]
    columns = {
        "patient": patient,
        "date": pd.Timestamp("2020") + pd.to_timedelta(random.integers(900, size=rows), "D"),
        "ward": random.choice(list("ABCDE"), rows),
        "note": [" ".join(f"word{word}" for word in note) for note in words],
        "marker": trait + random.normal(size=rows),
    }
    return pd.DataFrame(columns).assign(target=trait > 0)


def reading(file):
    return f"table = pd.read_csv({str(file)!r})"


def both_ways(job, file, learners):
    options = [f"--learner={learner}" for learner in learners]
    command = cost_of(CURVECAST, job, file, "--label=target", *options, cwd=file.parent)
    call = f"curvecast.{job}(table, 'target', learners={learners})"
    return command, cost_in_python(f"{reading(file)}; curvecast.{job}", call)


def searches(file):
    def cost(kind):
        search = f"{kind}(ExtraTreesClassifier(20, random_state=0), grid, n_jobs=-1).fit(table, labels)"
        return cost_in_python(reading(file) + SEARCH, search)

    ours = cost("LearningCurveSearchCV")
    peers = [beside(ours, cost(kind), f"`{kind}`") for kind in ("GridSearchCV", "HalvingGridSearchCV")]
    return "", ours, "<br>".join(peers)


def procedure(folder):
    """One that does nothing, so that all the time is ours."""
    sizes = [f"--size={size}" for size in SIZES]
    command = cost_of(CURVECAST, "measure", "--run", "echo 0.{size}{seed}", *sizes, cwd=folder)
    return command, cost_in_python("curvecast.measure", f"curvecast.measure(lambda size, seed: 0.5, sizes={SIZES})")


def run():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, table in tables():
            table.to_csv(file := Path(folder, f"{name}.csv"), index=False)
            name, costs = f"{name}, {len(table):,} rows", both_ways("measure", file, LEARNERS)
            peer = cost_of(sys.executable, "-c", PEER, file, f"{file.stem}-curves.csv", cwd=folder)
            rows.append((f"`measure`, {name}", *costs, beside(costs[0], peer, "`learning_curve`")))
            rows.append((f"`race`, {name}", *both_ways("race", file, LEARNERS), ""))
            rows.append((f"a search of 24 forests, {name}", *searches(file)))
        for count in (2000, 50_000):
            visits(count).to_csv(file := Path(folder, f"visits{count}.csv"), index=False)
            rows.append(
                (f"`measure`, one learner, {count:,} rows of mixed kinds", *both_ways("measure", file, ["Ridg"]), "")
            )
        rows.append((f"`measure`, {5 * len(SIZES)} runs of an empty procedure", *procedure(folder), ""))
    return markdown(["job", "command line", "Python, once imported", "time beside peers"], rows)
