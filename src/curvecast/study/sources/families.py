"""Folds by dataset family, so that no version of a dataset helps to predict another.

families.csv says which of LCDB's datasets are versions of one another. It is model-labelled, from their names and
metadata.
"""

import csv
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.study.terms import FOLDS

OUTSIDE = FOLDS  # the fold of every family that LCDB lacks; what serves it has learned from all of LCDB


def _column(name: str) -> dict[int, str]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as file:
        return {int(row["openml_id"]): row[name] for row in csv.DictReader(file)}


def lcdb_names() -> dict[int, str]:
    return _column("name")


@cache
def lcdb_families() -> dict[int, str]:
    """Each LCDB dataset's family. The prefix keeps users' dataset names from matching by chance."""
    return {dataset: f"lcdb:{family}" for dataset, family in _column("family").items()}


@cache
def _fold_by_family() -> dict[str, int]:
    members = list(lcdb_families().values())
    largest_first = sorted(set(members), key=lambda name: (-members.count(name), crc32(name.encode()), name))
    load, folds = [0] * FOLDS, {}
    for family in largest_first:
        folds[family] = load.index(min(load))
        load[folds[family]] += members.count(family)
    return folds


def fold_of(families: Array) -> Array:
    folds = _fold_by_family()
    return np.array([folds.get(family, OUTSIDE) for family in families], dtype=int)
