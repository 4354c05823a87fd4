"""Known curves, written as people write them: in a random layout and format, under awkward names."""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd

LEARNERS = """ResNet, SE-ResNet, Max-ViT, MinMax SVM, Self-Training, Mean Teacher, TestNet, LogLoss tree, MAE-B, ViT-B,
    k=5, BERT (base), val-tuned, Std LR, f1-tuned, 3-NN, NA-Net, Lower Bound, größer, XGB ✓, TimeNet, Fold-GNN, SEM,
    AUC booster, SizeNet, ours, Seed-LM, Top-K, median forest, Error-Correcting, model 2, baseline"""
# Each name, which way is better, and the values with little data and with all of it.
METRICS = [
    *((name, "higher", 0.5, 0.9) for name in ("accuracy", "Test Acc.", "val_f1", "ROC-AUC", "mIoU", "score")),
    *((name, "higher", -0.2, 0.7) for name in ("R-squared", "d2_absolute_error_score", "test_mcc", "Pearson r")),
    *((name, "lower", 0.4, 0.05) for name in ("error rate", "ECE", "WER", "Brier", "regret")),
    *((name, "lower", 24000, 9000) for name in ("RMSE", "mae_usd", "eval/loss")),
    ("Top-1 (%)", "higher", 40, 85),
    ("PSNR", "higher", 22, 34),
    ("neg_mean_absolute_error", "higher", -8, -3),
    ("Güte", "higher", 2, 7),
]
SIZES = ["size", "n_train", "Training examples", "N", "# samples", "num_tokens", "trainSize", "Menge"]
LEARNER_COLUMNS = ["model", "Learner", "algorithm", "backbone", "Method name", "encoder"]
SEEDS = ["seed", "fold", "Run", "random_state"]


@dataclass
class Known:
    text: str
    better: str
    curves: list[np.ndarray]  # each a row of sizes, and one of mean scores


def written(seed):
    random = np.random.default_rng(seed)

    def pick(items):
        return items[random.integers(len(items))]

    metric, better, start, end = pick(METRICS)
    names = random.choice([name.strip() for name in LEARNERS.split(",")], random.integers(1, 5), replace=False)
    sizes = pick([50, 125, 1000]) * 2 ** np.arange(random.integers(3, 7))
    layout = pick(LAYOUTS)
    repeats = 1 if layout in (sizes_across, nested) else pick([1, 3])
    rows = pd.MultiIndex.from_product([names, sizes, range(repeats)], names=["who", "n", "seed"]).to_frame(index=False)
    gain = (1 - (rows["n"] / sizes[0]) ** -0.5) * rows["who"].map({name: random.uniform(0.6, 1) for name in names})
    rows["y"] = (start + (end - start) * (gain + random.uniform(0, 0.03, len(rows)))).round(0 if start > 1000 else 4)
    rows["flattered"] = (rows["y"] + end) / 2
    means = rows.groupby(["who", "n"])["y"].mean()

    table = layout(rows, metric)
    if isinstance(table, dict):
        text = json.dumps(table)
    else:
        if repeats == 1:
            table = table.drop(columns="seed", errors="ignore")
        table = table.rename(columns={"who": pick(LEARNER_COLUMNS), "n": pick(SIZES), "seed": pick(SEEDS)})
        text = pick(FORMATS)(_cluttered(table, random))
    return Known(text, better, [np.array([sizes, means[name]]) for name in names])


def long(rows, metric):
    return rows.drop(columns="flattered").rename(columns={"y": metric})


def with_training_scores(rows, metric):
    return rows.rename(columns={"y": metric, "flattered": f"train_{metric.split('_', 1)[-1]}"})


def train_and_test_rows(rows, metric):
    both = rows.rename(columns={"y": "test", "flattered": "train"})
    return both.melt(["who", "n", "seed"], var_name="phase", value_name=metric)


def a_row_for_each_epoch(rows, metric):
    early = rows.assign(y=rows["flattered"], epoch=1)
    return long(pd.concat([early, rows.assign(epoch=4)]), metric)


def a_column_of_metrics(rows, metric):
    return long(rows, "value").assign(metric=metric)


def learners_across(rows, metric):
    return rows.pivot(index=["n", "seed"], columns="who", values="y").reset_index()


def learners_with_the_metric(rows, metric):
    return learners_across(rows.assign(who=rows["who"] + " " + metric), metric)


def folds_across(rows, metric):
    table = rows.pivot(index=["who", "n"], columns="seed", values="y")
    return table.rename(columns=lambda fold: f"split{fold}_{metric}").reset_index()


def sizes_across(rows, metric):
    return rows.pivot(index="who", columns="n", values="y").rename(columns="n={}".format).reset_index()


def nested(rows, metric):
    return {name: {"sizes": part["n"].tolist(), metric: part["y"].tolist()} for name, part in rows.groupby("who")}


def _cluttered(table, random):
    extras = {"runtime": random.uniform(1, 99, len(table)).round(1), "lr": 0.01, "notes": "ok", "gpu": "A100"}
    table = table.assign(**{name: values for name, values in extras.items() if random.random() < 0.2})
    return table.sample(frac=1, random_state=random) if random.random() < 0.3 else table


def _markdown(table):
    def cell(value):
        return f"{value:,}".removesuffix(".0") if isinstance(value, int | float) else value

    rows = [table.columns, ["---"] * table.shape[1], *(map(cell, row) for row in table.astype(object).to_numpy())]
    return "Results so far\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


LAYOUTS = [
    long,
    with_training_scores,
    train_and_test_rows,
    a_row_for_each_epoch,
    a_column_of_metrics,
    learners_across,
    learners_with_the_metric,
    folds_across,
    sizes_across,
    nested,
]
FORMATS = [
    lambda table: table.to_csv(index=False),
    lambda table: table.reset_index(drop=True).to_csv(sep="\t"),
    lambda table: "Pilot study\n\n" + table.to_csv(index=False, sep=";", decimal=","),
    lambda table: table.to_json(orient="records", lines=True),
    _markdown,
]
