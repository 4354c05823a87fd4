"""Building curves through the workflow, beside scikit-learn's `learning_curve`; and converting many rows."""

import gzip
import sys

from samples import higgs_like_rows

from benchmarks.timing import cost_of, fresh_project
from tools.pages import markdown

PEER = """
import warnings, joblib, numpy as np
from sklearn.model_selection import learning_curve
from curvecast.lcdb_learners import LEARNERS
from curvecast.study.terms import anchors_up_to
from curvecast.measuring.learners import learner_named

warnings.simplefilter("ignore")
sample = joblib.load("results/measured/higgs/sample.joblib")
splits = [(split.train, np.r_[split.valid, split.test]) for split in sample.splits.values()]
rows = sample.features, sample.labels
for name in LEARNERS:
    try:
        learning_curve(learner_named(name), *rows, train_sizes=anchors_up_to(2048), cv=splits, n_jobs=2)
    except ValueError:  # MultinomialNB rejects every size
        pass
"""


def run():
    with fresh_project() as (project, build):
        folder = project.folder
        (folder / "rows.csv").write_bytes(higgs_like_rows(20_000))
        settings = "higgs={source: rows.csv, max_anchor: 2048, outer_seeds: 3, inner_seeds: 3}"
        ours = build("results/measured/higgs/fits.parquet", "--config", settings)
        theirs = cost_of(sys.executable, "-c", PEER, cwd=folder)
        block, converting = gzip.compress((folder / "rows.csv").read_bytes(), 1), {}
        for millions in (1, 11):
            (folder / "many.csv.gz").write_bytes(block * 50 * millions)
            converting[millions] = build(
                "results/measured/higgs/sample.joblib", "--config", "higgs={source: many.csv.gz}"
            )
    rows = [
        (
            "20 learners × 15 anchors × 9 splits, from raw rows",
            ours,
            f"`learning_curve`: {theirs}",
            f"{ours.seconds / theirs.seconds:.2f} of its time",
        ),
        *(
            (f"{count} million rows to Parquet, and split 5 × 5 ways", cost, "", "")
            for count, cost in converting.items()
        ),
    ]
    return markdown(["job", "ours", "peer", "ratio"], rows)
