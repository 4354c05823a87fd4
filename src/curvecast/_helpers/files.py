"""Files of curvecast's own: written whole or not at all, and refused if they have been damaged since."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from curvecast.exceptions import CurvecastError

if TYPE_CHECKING:
    import pandas as pd

DATA = Path(__file__).parents[1] / "data"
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
    """As Parquet, which keeps types and `attrs`, and cannot be cut short unnoticed."""
    labels = list(table.select_dtypes(exclude="floating"))  # dictionaries of floats only take time
    with atomic(path) as scratch:
        table.to_parquet(scratch, index=False, use_dictionary=labels, write_statistics=False)


def read_table(path: PathLike, columns: list[str] | None = None) -> pd.DataFrame:
    import pandas as pd

    with intact(path):
        return pd.read_parquet(path, columns=columns)


@contextmanager
def intact(path: PathLike) -> Iterator[None]:
    """For opening a file that curvecast wrote: each format has errors of its own for one that is damaged."""
    try:
        yield
    except (FileNotFoundError, PermissionError, MemoryError):
        raise
    except Exception as error:
        raise CurvecastError(f"{path} is damaged ({str(error)[-80:]}). Delete it, and run again.") from None
