"""Splits by dataset family, so that no version of a dataset helps to predict another."""

import csv
from functools import cache
from zlib import crc32

import numpy as np

from curvecast.arrays import Array
from curvecast.files import DATA
from curvecast.names import FOLDS

OUTSIDE = FOLDS  # the fold of every family that LCDB lacks; what serves it has learned from all of LCDB


@cache
def lcdb_families() -> dict[int, str]:
    """Each LCDB dataset's family. The prefix keeps users' dataset names from matching by chance."""
    with (DATA / "dataset_families.csv").open(encoding="utf-8") as file:
        return {int(row["openml_id"]): f"lcdb:{row['family']}" for row in csv.DictReader(file)}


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
