"""GEO-Bench's segmentation tasks: IoU by the percentage of the training set."""

from pathlib import Path

import pandas as pd


def load(files: list[Path]) -> pd.DataFrame:
    runs = pd.read_csv(files[0]).drop(columns="score")
    percent = 100 * runs["partition name"].str.removesuffix("x train").astype(float)
    names = {"model": "learner", "test metric": "score", "train metric": "train_score"}
    return runs.rename(columns=names).assign(metric="iou", size=percent)
