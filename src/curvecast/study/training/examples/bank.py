"""LCDB as training material: each curve in several versions, by metric, held-out set and number of splits."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import PathLike, atomic, intact
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.means import mean_over_splits
from curvecast.study.sources.families import lcdb_families
from curvecast.study.sources.lcdb import read_splits
from curvecast.study.terms import anchors_up_to
from curvecast.study.training.examples.channels import CHANNELS

ANCHORS = np.array(anchors_up_to(2**20), np.float32)
# For each metric, the numbers of splits to average; 25 stands for all.
SPLIT_COUNTS = {"accuracy": (25, 10, 10, 5, 3, 2, 1, 1), "auc": (25, 3), "f1": (25, 3), "logloss": (25, 5, 1)}


@dataclass(frozen=True)
class Bank:
    values: Array  # [version, dataset, learner, anchor, channel]
    metric: Array  # [version]
    splits: Array  # [version]
    family: Array  # [dataset]

    def save(self, path: PathLike) -> None:
        with atomic(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **vars(self))

    @classmethod
    def load(cls, path: PathLike) -> "Bank":
        with intact(path):
            return cls(**np.load(path))

    def of_datasets(self, which: Array) -> "Bank":
        return Bank(self.values[:, which], self.metric, self.splits, self.family[which])


def write_bank(archive: Path, bank: Path) -> None:
    build_bank(archive).save(bank)


def build_bank(archive: PathLike) -> Bank:
    families, random = lcdb_families(), np.random.default_rng(0)
    axes = {"dataset": pd.Index(list(families)), "learner": pd.Index(list(LEARNERS)), "size": pd.Index(ANCHORS)}
    versions, labels = [], []
    for metric, counts in SPLIT_COUNTS.items():
        splits = read_splits(archive, metric)
        splits = splits[splits["size"].isin(ANCHORS)]
        seed = splits["inner_seed"].astype(int) * 5 + splits["outer_seed"]
        for count in counts:
            means = mean_over_splits(splits if count == 25 else splits[seed.isin(random.permutation(25)[:count])])
            place = tuple(index.get_indexer(means[name]) for name, index in axes.items())
            sign = -1 if metric == "logloss" else 1
            for score in ("test", "valid"):
                values = np.full((*map(len, axes.values()), CHANNELS), np.nan, np.float32)
                values[place] = means[[score, "train", f"{score}_stderr"]] * [sign, sign, 1]
                versions.append(values)
                labels.append((metric, count))
    metrics, split_counts = map(np.array, zip(*labels, strict=True))
    return Bank(np.stack(versions), metrics, split_counts, np.array(list(families.values())))
