"""Language models trained from scratch on more and more tokens: validation losses, and accuracy on tasks."""

import json
from pathlib import Path

import pandas as pd

TASKS = (
    "arc_easy bigbench_cs_algorithms bigbench_novel_concepts bigbench_operators bigbench_qa_wikidata boolq "
    "commonsense_qa copa coqa hellaswag hellaswag_zeroshot lambada_openai piqa pubmed_qa_labeled squad winograd "
    "winogrande"
)


def load(files: list[Path]) -> pd.DataFrame:
    records, rows = {file.stem: json.loads(file.read_bytes()) for file in files}, []
    for name in (file.stem for file in files if file.parent.name == "models"):
        model, accuracies = records[name], records[f"evaluation_{name}_heavy"]["eval_metrics"]["icl"]
        run = {"learner": "/".join(name.split("-")[:2]), "size": model["hyperparameters"]["tokens"]}
        rows += [run | {"metric": "accuracy", "dataset": task, "score": accuracies[task]} for task in TASKS.split()]
        for result in model["results"]:
            corpus = Path(result["val_data"][0]).parent.name.replace("de-en", "de-en_100")
            rows.append(run | {"metric": "loss", "dataset": corpus, "score": result["loss"]})
    return pd.DataFrame(rows)
