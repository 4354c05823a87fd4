"""FS-Mol's baselines and ADKF-IFT's: molecular activity, by the number of molecules."""

import re
from pathlib import Path

import pandas as pd


def load(files: list[Path]) -> pd.DataFrame:
    tables = []
    for file in files:
        wide = pd.read_csv(file, index_col="TASK_ID").rename_axis("dataset").filter(regex=r"^\d+_train$")
        learner = re.sub("(_classification|_regression)?_summary", "", file.stem)
        metric = "r2" if "_regression" in file.stem else "auprc"
        tables.append(wide.melt(ignore_index=False).dropna().assign(learner=learner, metric=metric))
    runs = pd.concat(tables).reset_index()
    means = runs["value"].str.partition("+/-")[0].astype(float)
    return runs.assign(size=runs["variable"].str.removesuffix("_train").astype(int), score=means)
