"""EHRSHOT's leaderboard: prediction from health records, by the examples of each class."""

import json
from pathlib import Path

import pandas as pd

METRICS = {"auroc": "auc", "auprc": "auprc"}


def load(files: list[Path]) -> pd.DataFrame:
    rows = [
        (METRICS[metric], task, model, int(examples), result["mean"])
        for metric, tasks in json.loads(files[0].read_bytes())["individual"].items()
        for task, models in tasks.items()
        for model, results in models.items()
        for examples, result in (results.get("k") or {}).items()
    ]
    return pd.DataFrame(rows, columns=["metric", "dataset", "learner", "size", "score"])
