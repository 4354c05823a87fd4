"""Read a user's curves, from a file or a DataFrame."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from curvecast.curves import Curves
from curvecast.errors import CurvecastError
from curvecast.files import PathLike
from curvecast.sources.tables.cells import STANDARD_INPUT, Limits, read_cells, with_named_index
from curvecast.sources.tables.header import with_header
from curvecast.sources.tables.layout import Names, could_be_header, find_layout
from curvecast.sources.tables.measurements import to_curves

LIMITS = Limits(megabytes=500, rows=5_000_000)


@contextmanager
def cells_of(source: PathLike | pd.DataFrame, limits: Limits) -> Iterator[pd.DataFrame]:
    """A source's cells. Errors raised in the block get its name in front."""
    is_table = isinstance(source, pd.DataFrame)
    name = "The table" if is_table else "Standard input" if source == STANDARD_INPUT else str(source)
    try:
        yield with_named_index(source) if is_table else read_cells(source, limits)
    except CurvecastError as error:
        joint = ", " if str(error).startswith("row") else ": " if str(error)[0].isupper() else " "
        raise CurvecastError(f"{name}{joint}{error}") from None


def read_curves(source: PathLike | pd.DataFrame, metric: str | None = None, names: Names = Names()) -> Curves:
    with cells_of(source, LIMITS) as cells:
        wanted = (
            f"the column {names.size!r}"
            if names.size
            else "a column of sizes (n, size, train_size, samples, …; or name it with --size)"
        )
        table = with_header(cells, lambda row: could_be_header(row, names), wanted)
        return to_curves(table, find_layout(table, names, metric))
