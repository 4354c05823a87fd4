"""A study's extrapolations, split into jobs and joined again."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from curvecast._helpers.files import atomic, intact, write_text
from curvecast.curves import Curves
from curvecast.study.paths import ALL, path_name


@dataclass(frozen=True)
class Shard:
    """A learner, a dataset and a segment as paths name them; each may be `all`."""

    learner: str = ALL
    dataset: str = ALL
    segment: str = ALL


def write_listing(curves: Path, axes: list[str], listing: Path) -> None:
    """As JSON, which the Snakefile can read."""
    write_text(json.dumps(list_shards(Curves.load(curves), axes)), listing)


def list_shards(curves: Curves, axes: list[str]) -> list[str]:
    """Every `learner/dataset/segment` that has a target, with `all` for what is not among the axes."""
    curve, point = np.nonzero(curves.sizes < curves.last_sizes[:, None])
    labels = {"learner": curves.learner[curve], "dataset": curves.dataset[curve], "segment": curves.sizes[curve, point]}
    shards = pd.DataFrame(labels)[axes].drop_duplicates().map(path_name).reindex(columns=list(labels), fill_value=ALL)
    return (shards["learner"] + "/" + shards["dataset"] + "/" + shards["segment"]).tolist()


def gather(listing: Path, folder: Path, gathered: Path) -> None:
    """One file with the rows of all the listed shards in the folder."""
    tables = []
    for shard in json.loads(listing.read_text()):
        with intact(path := folder / f"{shard}.parquet"):
            tables.append(parquet.ParquetFile(path).read(use_threads=False))
    with atomic(gathered) as scratch:
        parquet.write_table(pa.concat_tables(tables, promote_options="permissive"), scratch)
