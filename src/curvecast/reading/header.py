"""Find the header among titles and notes, and drop what is not data below it."""

from collections.abc import Callable

import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast.exceptions import CurvecastError
from curvecast.reading.numbers import clean_text

SEARCHED_ROWS = 50


def with_header(cells: pd.DataFrame, is_header: Callable[[list[str]], bool], wanted: str) -> pd.DataFrame:
    """The rows below the first that `is_header` accepts, named by it, without empty rows and columns."""
    if not all(isinstance(name, str) for name in cells.columns):
        top = cells.head(SEARCHED_ROWS).apply(clean_text)
        candidates = [row for row, names in zip(top.index, top.to_numpy().tolist(), strict=True) if is_header(names)]
        if not candidates:
            fullest = [name for name in top.loc[(top != "").sum(axis=1).idxmax()] if name] if len(top) else []
            raise CurvecastError(f"has no header row with {wanted}. Its fullest row reads: {', '.join(fullest)[:200]}.")
        cells = cells.loc[candidates[0] + 1 :].set_axis(list(top.loc[candidates[0]]), axis=1)
    names = [name.strip() or f"unnamed {place}" for place, name in enumerate(cells.columns, 1)]
    cells = cells.set_axis(names, axis=1)
    filled = cells.apply(_is_filled) if len(cells) else cells
    cells = cells.loc[
        filled.any(axis=1),
        [filled.iloc[:, place].any() or not name.startswith("unnamed") for place, name in enumerate(names)],
    ]
    if cells.columns.has_duplicates:
        raise CurvecastError(f"has two columns named {cells.columns[cells.columns.duplicated()][0]!r}. Rename one.")
    if cells.empty:
        raise CurvecastError("has no rows of data below its header.")
    return cells


def _is_filled(column: pd.Series) -> pd.Series:
    if pd.api.types.is_numeric_dtype(column):
        return column.notna()
    return column.astype(TEXT).fillna("").str.strip(" \t\u00a0`") != ""  # a code fence is no data either
