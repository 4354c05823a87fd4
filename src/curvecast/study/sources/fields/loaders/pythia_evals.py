"""Pythia: zero-shot accuracy at checkpoints of eight models, by tokens. Only steps from 128 on are pinned."""

import json
from pathlib import Path

import pandas as pd

TASKS = ("arc_challenge", "arc_easy", "lambada_openai", "piqa", "sciq", "winogrande")
TOKENS_IN_A_STEP = 2_097_152


def load(files: list[Path]) -> pd.DataFrame:
    rows = []
    for file in files:
        results, step = json.loads(file.read_bytes())["results"], int(file.stem.rpartition("step")[2])
        run = {"learner": file.parents[1].name, "size": step * TOKENS_IN_A_STEP}
        rows += [run | {"dataset": task, "score": results[task]["acc"]} for task in TASKS]
    return pd.DataFrame(rows).assign(metric="accuracy")
