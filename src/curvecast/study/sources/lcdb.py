"""Curves from LCDB 1.0 (Mohr, Viering, Loog and van Rijn, 2022)."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from curvecast._helpers.files import PathLike, write_table
from curvecast.curves import CURVE_KEYS, Curves
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.means import mean_over_splits, to_curves
from curvecast.metrics import share_of
from curvecast.study.sources.families import lcdb_families
from curvecast.study.sources.lcdb_archive import open_table
from curvecast.study.terms import anchors_up_to

HIGGS = 42769  # its OpenML id
THESIS_ANCHORS = anchors_up_to(4096)
COLUMNS = {
    "openmlid": ("dataset", pa.int32()),
    "learner": ("learner", pa.dictionary(pa.int32(), pa.string())),
    "size_train": ("size", pa.int32()),
    "outer_seed": ("outer_seed", pa.int8()),
    "inner_seed": ("inner_seed", pa.int8()),
    "traintime": ("seconds", pa.float32()),
    "score_train": ("train", pa.float64()),
    "score_valid": ("valid", pa.float64()),
    "score_test": ("test", pa.float64()),
}


def write_means(archive: Path, metric: str, means: Path, higgs_splits: Path) -> None:
    """The mean over splits of every point in LCDB; and HIGGS's single fits."""
    splits = read_splits(archive, metric)
    write_table(mean_over_splits(splits), means)
    write_table(splits[splits["dataset"] == HIGGS], higgs_splits)


def write_one_split(archive: Path, metric: str, means: Path) -> None:
    """As a user with one split would have measured it."""
    splits = read_splits(archive, metric)
    write_table(mean_over_splits(splits[(splits["outer_seed"] == 0) & (splits["inner_seed"] == 0)]), means)


def read_splits(archive: PathLike, metric: str) -> pd.DataFrame:
    """A row for each fit: `metric` is accuracy, auc, f1 or logloss."""
    types = {name: kind for name, (_, kind) in COLUMNS.items()}
    with open_table(archive, metric) as file:
        table = csv.read_csv(file, convert_options=csv.ConvertOptions(column_types=types, include_columns=list(types)))
    splits = table.rename_columns([name for name, _ in COLUMNS.values()]).to_pandas(self_destruct=True)
    short = {ending: name for name, ending in LEARNERS.items()}
    splits["learner"] = splits["learner"].cat.rename_categories(lambda name: short[name.split(".")[-1]])
    return splits


def complete_curves(means: pd.DataFrame) -> pd.DataFrame:
    """The thesis's selection: curves as long as the longest of their dataset, on datasets that have anchor 16."""
    means = means.dropna(subset=["valid", "test"])
    length = means.groupby(CURVE_KEYS)["size"].transform("size")
    means = means[length == length.groupby(means["dataset"]).transform("max")]
    return means[means["dataset"].isin(means["dataset"][means["size"] == THESIS_ANCHORS[0]])]


def lcdb_curves(means: pd.DataFrame, metric: str = "accuracy", score: str = "test") -> Curves:
    return to_curves(means.assign(family=means["dataset"].map(lcdb_families())), share_of(metric), score)


def thesis_curves(means: pd.DataFrame, metric: str = "accuracy", score: str = "test") -> Curves:
    kept = complete_curves(means)
    return lcdb_curves(kept[kept["size"].isin(THESIS_ANCHORS)], metric, score)


def shipped_curves(means: pd.DataFrame) -> Curves:
    """The small table of mean accuracies that MDS needs for users' curves: every anchor, and nothing else."""
    return lcdb_curves(complete_curves(means).assign(train=float("nan"), test_stderr=float("nan")))
