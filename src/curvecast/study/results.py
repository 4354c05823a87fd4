"""A finished table is written twice: as Parquet for later jobs, and as CSV for people."""

from pathlib import Path

import pandas as pd

from curvecast._helpers.files import atomic, write_table


def write_result(result: pd.DataFrame, table: Path, csv: Path) -> None:
    write_table(result, table)
    with atomic(csv) as scratch:
        result.to_csv(scratch, index=False, float_format="%.8g", lineterminator="\n")
