"""A file as a table of cells, before any sense is made of them."""

import csv
import io
import json
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError

STANDARD_INPUT = "-"
SHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
SNIFFED_LINES, MOST_COLUMNS = 60, 20_000
CELLS_AT_ONCE = 2**20


@dataclass(frozen=True)
class Limits:
    megabytes: int
    rows: int


def read_cells(path: PathLike, limits: Limits) -> pd.DataFrame:
    """The index is the row as people count it. Columns are numbered where the header is still among the rows."""
    suffix, most = Path(path).suffix.lower(), limits.megabytes * 2**20
    try:
        _check_size(0 if path == STANDARD_INPUT else Path(path).stat().st_size, limits)
        data = sys.stdin.buffer.read(most + 1) if path == STANDARD_INPUT else Path(path).read_bytes()
        _check_size(len(data), limits)
        if suffix == ".parquet":
            cells = _parquet(data, limits)
        elif suffix in SHEETS:
            cells = _sheet(data, suffix, limits)
        else:
            cells = _text(data, suffix, limits)
    except OSError as error:
        raise CurvecastError(f"cannot be read: {error.strerror or error}. Check the path.") from None
    except CurvecastError:
        raise
    except Exception as error:  # each parser has exceptions of its own
        kind = suffix[1:] or "text"
        raise CurvecastError(
            f"is not a readable {kind} file ({str(error).strip()[:150]}). Save it again, or as CSV."
        ) from None
    _check_rows(len(cells), limits)
    return cells.set_axis(pd.RangeIndex(1, len(cells) + 1))


def _check_size(size: int, limits: Limits) -> None:
    if size > limits.megabytes * 2**20:
        raise CurvecastError(f"holds more than the limit of {limits.megabytes:,} MB. Split it, or take a sample.")


def _check_rows(rows: int, limits: Limits) -> None:
    if rows > limits.rows:
        raise CurvecastError(f"has more than the limit of {limits.rows:,} rows. Split it, or take a sample.")


def _parquet(data: bytes, limits: Limits) -> pd.DataFrame:
    from pyarrow import parquet

    _check_rows(parquet.read_metadata(io.BytesIO(data)).num_rows, limits)
    return with_named_index(pd.read_parquet(io.BytesIO(data)))


def with_named_index(table: pd.DataFrame) -> pd.DataFrame:
    """A named index holds data, such as the sizes of a pivoted table."""
    named = [name for name in table.index.names if name is not None and name not in table]
    return table.reset_index(named or None, drop=not named).rename(columns=str)


def _sheet(data: bytes, suffix: str, limits: Limits) -> pd.DataFrame:
    if suffix != ".xls":
        _check_size(sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()), limits)
    sheets = pd.read_excel(
        io.BytesIO(data), sheet_name=None, header=None, engine="calamine", dtype=object, na_filter=False
    )
    with_numbers = {
        name: sheet for name, sheet in sheets.items() if (sheet.map(type).isin([int, float]).sum() > 0).sum() > 1
    }
    if len(with_numbers) > 1:
        raise CurvecastError(
            f"has tables on several sheets ({', '.join(with_numbers)}). Save the one you mean on its own."
        )
    return next(iter(with_numbers.values()), max(sheets.values(), key=len))


def _text(data: bytes, suffix: str, limits: Limits) -> pd.DataFrame:
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    text = str(decoded or "").lstrip("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise CurvecastError("is empty, or is not text. Export it again as CSV.")
    if suffix in (".json", ".jsonl") or text.lstrip()[0] in "[{":
        return _json(text, suffix)
    _check_rows(text.count("\n"), limits)
    return _delimited(text)


def _json(text: str, suffix: str) -> pd.DataFrame:
    """Records, lines of records, or an object of columns; also when one key of an object holds them."""
    content = (
        [json.loads(line) for line in text.split("\n") if line.strip()] if suffix == ".jsonl" else json.loads(text)
    )
    if isinstance(content, dict) and {"columns", "data"} <= set(content):
        return pd.DataFrame(content["data"], columns=content["columns"]).rename(columns=str)
    if isinstance(content, dict):
        records = [
            value for value in content.values() if isinstance(value, list) and value and isinstance(value[0], dict)
        ]
        single = not any(isinstance(value, list | dict) for value in content.values())
        content = records[0] if len(records) == 1 else [content] if single else content
    return pd.DataFrame(content)


def _delimited(text: str) -> pd.DataFrame:
    from clevercsv import Detector

    lines = list(islice(io.StringIO(text[: 2**20]), SNIFFED_LINES))
    dialect = Detector().detect("".join(lines), delimiters=",;\t|")
    options = {"delimiter": (dialect and dialect.delimiter) or ",", "skipinitialspace": True}
    width = max(map(len, csv.reader(lines, **options)))  # type: ignore[arg-type]
    if width > MOST_COLUMNS:
        raise CurvecastError(f"has more than the limit of {MOST_COLUMNS:,} columns.")
    options |= {"names": range(width), "dtype": TEXT, "na_filter": False, "skip_blank_lines": False}
    # In chunks, since each cell passes through a Python string, which is six times its size.
    return pd.concat(pd.read_csv(io.BytesIO(text.encode()), chunksize=CELLS_AT_ONCE // width, **options))
