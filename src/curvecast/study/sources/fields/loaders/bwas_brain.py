"""Traits predicted from brain images: the correlation in a replication sample, by the number of subjects."""

from pathlib import Path

import pandas as pd


def load(files: list[Path]) -> pd.DataFrame:
    runs = pd.concat(pd.read_csv(file).assign(finer=file.name.startswith("hires")) for file in files)
    runs = runs.assign(
        metric="pearson", dataset="HCP/" + runs["target"], learner=runs["model"] + "/" + runs["connectivity"]
    )
    # Two learners were run again at more sizes.
    runs = runs[runs["finer"] == runs.groupby("learner")["finer"].transform("any")]
    return runs.rename(columns={"n": "size", "r_replication": "score", "r_discovery_overfit": "train_score"})
