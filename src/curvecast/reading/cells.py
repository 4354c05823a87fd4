"""A file or a table as cells, before any sense is made of them."""

import gzip
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError
from curvecast.reading.limits import Limits
from curvecast.reading.sheets import SHEETS, read_sheet
from curvecast.reading.text import read_text

STANDARD_INPUT = "-"


@contextmanager
def cells_of(source: PathLike | pd.DataFrame, limits: Limits) -> Iterator[pd.DataFrame]:
    """A source's cells. Errors raised in the block get its name in front.

    A file's index is the row as people count it. Columns are numbered where the header is still among the rows.
    """
    is_table = isinstance(source, pd.DataFrame)
    name = "The table" if is_table else "Standard input" if source == STANDARD_INPUT else str(source)
    try:
        yield _with_flat_names(source) if is_table else _read_file(source, limits)
    except CurvecastError as error:
        joint = ", " if str(error).startswith("row") else ": " if str(error)[0].isupper() else " "
        raise CurvecastError(f"{name}{joint}{error}") from None


def _read_file(path: PathLike, limits: Limits) -> pd.DataFrame:
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    try:
        data = _read_bytes(path, limits)
        if suffix == ".parquet":
            cells = _read_parquet(data, limits)
        else:
            cells = read_sheet(data, limits) if suffix in SHEETS else read_text(data, suffix, limits)
    except CurvecastError:
        raise
    except Exception as error:  # each parser has exceptions of its own
        if isinstance(error, OSError) and error.strerror:
            raise CurvecastError(f"cannot be read: {error.strerror}. Check the path.") from None
        reason = str(error).strip()[:150]
        raise CurvecastError(
            f"is not a readable {suffix[1:] or 'text'} file ({reason}). Save it again, or as CSV."
        ) from None
    limits.check_shape(*cells.shape)
    return cells.set_axis(pd.RangeIndex(1, len(cells) + 1))


def _read_bytes(path: PathLike, limits: Limits) -> bytes:
    most = limits.megabytes * 2**20 + 1
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(most)
    else:
        limits.check_size(Path(path).stat().st_size)
        with gzip.open(path) if str(path).lower().endswith(".gz") else Path(path).open("rb") as file:
            data = file.read(most)
    limits.check_size(len(data))
    return data


def _read_parquet(data: bytes, limits: Limits) -> pd.DataFrame:
    from pyarrow import parquet

    limits.check_shape(parquet.read_metadata(io.BytesIO(data)).num_rows)
    return _with_flat_names(pd.read_parquet(io.BytesIO(data)))


def _with_flat_names(table: pd.DataFrame) -> pd.DataFrame:
    """A named index holds data, such as the sizes of a pivoted table; and so does an index of text."""
    names = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name) for name in table.columns]
    table = table.set_axis(names, axis=1)
    if table.index.names == [None] and table.index.inferred_type == "string":
        table = table.rename_axis("unnamed index")
    named = [name for name in table.index.names if name is not None and name not in table]
    return table.reset_index(named or None, drop=not named).rename(columns=str)
