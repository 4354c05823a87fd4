"""Every source in one form: a row for each run, with the metric's name and the score in the source's own units."""

from importlib import import_module
from pathlib import Path

import pandas as pd

from curvecast._helpers.files import write_table
from curvecast.curves import Curves
from curvecast.reading.known_metrics import KNOWN
from curvecast.reading.repeats import averaged
from curvecast.study.sources.fields.fetch import fetch, pins_of

KEYS = ["metric", "dataset", "learner"]
COLUMNS = [*KEYS, "size", "score", "train_score", "seen"]  # seen: a published split's training part
FEWEST_SIZES, SHORTEST_RANGE = 5, 8


def write_source(source: str, cache: Path, runs: Path, mirror: str | None = None) -> None:
    write_table(load_source(source, fetch(pins_of(source), mirror, cache)), runs)


def load_source(source: str, files: list[Path]) -> pd.DataFrame:
    """Curves that are too short to extrapolate are left out, and so are zero-shot points."""
    runs = import_module(f"curvecast.study.sources.fields.loaders.{source}").load(files).reindex(columns=COLUMNS)
    runs = runs[runs["score"].notna() & (runs["size"] > 0)].astype({"size": float, "score": float, "seen": float})
    runs = runs.assign(size=runs["size"].round()).reset_index(drop=True)
    sizes = runs.groupby(KEYS)["size"]
    long = sizes.transform("max") >= SHORTEST_RANGE * sizes.transform("min")
    runs = runs[long & (sizes.transform("nunique") >= FEWEST_SIZES)]
    return runs.sort_values([*KEYS, "size"], kind="stable", ignore_index=True)


def curves_of(runs: pd.DataFrame) -> Curves:
    """The runs of one metric, with repeats averaged as they are in a user's file."""
    metric = KNOWN[runs["metric"].iloc[0]]
    numbered = runs.assign(curve=runs.groupby(KEYS).ngroup(), stderr=float("nan"))
    return Curves.from_table(averaged(numbered, metric), metric)
