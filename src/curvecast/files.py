"""The files between jobs: written whole or not at all, and refused if they have been damaged since."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from curvecast.errors import CurvecastError

if TYPE_CHECKING:
    import pandas as pd

DATA = Path(__file__).parent / "data"
PathLike = str | Path


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)  # the name that the reader of the message knows
        raise
    finally:
        scratch.unlink(missing_ok=True)


def can_write_in(folder: Path) -> bool:
    """Makes the folder if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def write_text(text: str, path: PathLike) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_table(table: pd.DataFrame, path: PathLike) -> None:
    """Parquet or CSV, by the suffix."""
    with atomic(path) as scratch:
        if Path(path).suffix == ".parquet":
            labels = list(table.select_dtypes(exclude="floating"))  # dictionaries of floats only take time
            table.to_parquet(scratch, index=False, use_dictionary=labels, write_statistics=False)
        else:
            table.to_csv(scratch, index=False, float_format="%.8g", lineterminator="\n")
            write_text(str(scratch.stat().st_size), _length_note(path))


def _length_note(path: PathLike) -> Path:
    """Unlike Parquet, a CSV that has lost its last rows looks whole. A hidden file beside it says how long it was."""
    return Path(path).with_name(f".{Path(path).name}.length")


def join_parquet(parts: Sequence[PathLike], path: PathLike) -> None:
    """One file with the rows of all the parts, in their order."""
    import pyarrow as pa
    from pyarrow import parquet

    tables = []
    for part in parts:
        with intact(part):
            tables.append(parquet.ParquetFile(part).read(use_threads=False))
    with atomic(path) as scratch:
        parquet.write_table(pa.concat_tables(tables, promote_options="permissive"), scratch)


def read_table(path: PathLike, columns: list[str] | None = None) -> pd.DataFrame:
    """What `write_table` wrote. A name such as `NA` stays a name."""
    import pandas as pd

    with intact(path):
        if Path(path).suffix == ".parquet":
            return pd.read_parquet(path, columns=columns)
        content, note = Path(path).read_bytes(), _length_note(path)
        if not content.endswith(b"\n") or (note.exists() and len(content) < int(note.read_text())):
            raise ValueError("it is cut short")
        return pd.read_csv(path, keep_default_na=False, na_values=[""])


@contextmanager
def intact(path: PathLike) -> Iterator[None]:
    """For opening a file that curvecast wrote: each format has errors of its own for one that is damaged."""
    try:
        yield
    except (FileNotFoundError, PermissionError, MemoryError):
        raise
    except Exception as error:
        raise CurvecastError(f"{path} is damaged ({str(error)[-80:]}). Delete it, and run again.") from None
