"""Thirty language models, fine-tuned on three tasks: the test loss by the number of examples."""

from pathlib import Path

import pandas as pd


def load(files: list[Path]) -> pd.DataFrame:
    tables = []
    for file in files:
        wide = pd.read_csv(file, index_col="config name").rename_axis("learner").drop(columns=["size", "family"])
        tables.append(wide.melt(var_name="size", value_name="score", ignore_index=False).assign(dataset=file.stem))
    return pd.concat(tables).reset_index().astype({"size": int}).assign(metric="loss")
