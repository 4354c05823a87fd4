"""RoBERTa on SuperGLUE and MNLI, with a classifier's head or with prompts, by the number of examples."""

from pathlib import Path

import pandas as pd

SCORE_COLUMN = r"^(?P<learner>.+) seed (?P<seed>\d+) - test-(?P<metric>acc|f1).*-p$"


def load(files: list[Path]) -> pd.DataFrame:
    tables = []
    for file in files:
        long = pd.read_csv(file).rename(columns={"training_points": "size"}).melt("size", value_name="score")
        tables.append(long.join(long["variable"].str.extract(SCORE_COLUMN)).assign(dataset=file.parent.name))
    runs = pd.concat(tables).dropna(subset="learner").sort_values("seed", kind="stable")
    learners = runs["learner"].str.replace("CLF", "head").str.replace("PVP ", "prompt")
    return runs.assign(learner=learners).replace({"metric": {"acc": "accuracy"}})
