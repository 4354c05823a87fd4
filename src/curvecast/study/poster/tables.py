"""The poster's tables, from a row for each extrapolation."""

from pathlib import Path

import pandas as pd

from curvecast._helpers.files import read_table
from curvecast._helpers.text import counted
from curvecast.study.command import study_function
from curvecast.study.results import Result

PUBLISHED = Path(__file__).with_name("published.csv")  # the numbers in the poster's own tables
CLOSE = 0.1  # the tables count extrapolations that miss by less
CELL = ["model", "optimiser", "objective", "bucket"]


def write(function: str, options: dict[str, int], fits: list[Path], result: Result) -> None:
    """`function` is given all the fits as one table, and the options."""
    rows = pd.concat(map(read_table, fits), ignore_index=True)
    facts = {
        name: counted(rows[noun].nunique(), noun) for name, noun in (("datasets", "dataset"), ("learners", "learner"))
    }
    result.write(study_function(function)(rows, **options), **facts)


def tables(fits: pd.DataFrame) -> pd.DataFrame:
    rows = fits.assign(close=lambda rows: rows["error"] < CLOSE)
    table = rows.groupby([*CELL, "start", "scope"]).agg(
        share=("close", "mean"), segments=("close", "size"), failed=("failed", "sum")
    )
    published = pd.read_csv(PUBLISHED).assign(start="kmeans", scope="poster")
    table = (
        table.reset_index()
        .merge(published, how="left")
        .sort_values(["scope", "start"], ascending=[False, True], kind="stable")
    )
    return table[[*CELL, "share", "start", "scope", "published", "segments", "failed"]]
