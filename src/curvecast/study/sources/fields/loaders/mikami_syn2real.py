"""Transfer from synthetic images: the best score during fine-tuning, by the number of pre-training images."""

from pathlib import Path

import pandas as pd

METRICS = {"sinclass": "accuracy", "objdet": "map", "semseg": "iou"}


def load(files: list[Path]) -> pd.DataFrame:
    checkpoints = pd.read_csv(files[0], dtype={"fratio": str})
    named = checkpoints.assign(
        metric=checkpoints["ftask"].map(METRICS),
        dataset=checkpoints["fdata"] + "/" + checkpoints["ftask"] + "/" + checkpoints["fratio"] + "pct",
        learner=checkpoints["model"].str.cat(checkpoints[["ptask", "pdata", "pscale"]], sep="/"),
        size=checkpoints["pretrain.data"],
    )
    return named.groupby(["metric", "dataset", "learner", "size"], as_index=False).agg(score=("value", "max"))
