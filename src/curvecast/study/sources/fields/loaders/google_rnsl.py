"""Revisiting Neural Scaling Laws: few-shot errors and losses along training runs, in NSL-PFN's copy."""

from pathlib import Path

import pandas as pd


def load(files: list[Path]) -> pd.DataFrame:
    runs = pd.concat(pd.read_csv(file, dtype={"Model": str}) for file in files)
    return runs.assign(
        metric=runs["Domain"].map({"IC": "error", "BB": "error", "NMT": "loss", "LM": "loss"}),
        dataset=runs["Domain"] + "/" + runs["Task"],
    ).rename(columns={"Model": "learner", "Seen Examples": "size", "Loss": "score", "Training": "seen"})
