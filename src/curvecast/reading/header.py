"""Find the header among titles and notes, and drop the empty rows and columns below it."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np
import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast.exceptions import CurvecastError
from curvecast.reading.numbers import clean_text, is_number, stacked, without_spread

SEARCHED_ROWS = 50
Rows = list[list[str]]


def with_header(cells: pd.DataFrame, find_header: Callable[[Rows], int | None], wanted: str) -> pd.DataFrame:
    """The rows below the one that `find_header` picks among the first, named by it."""
    if not all(isinstance(name, str) for name in cells.columns):
        top = clean_text(stacked(cells.head(SEARCHED_ROWS))).to_numpy().reshape(cells.shape[1], -1).T.tolist()
        row = find_header(top)
        if row is None:
            fullest = max(([name for name in names if name] for names in top), key=len, default=[])
            raise CurvecastError(f"has no header row with {wanted}. Its fullest row reads: {', '.join(fullest)[:200]}.")
        names, last_row = _joined_names(top, row)
        cells = cells.iloc[last_row + 1 :].set_axis(names, axis=1)
    if cells.empty:
        raise CurvecastError("has no rows of data below its header.")
    names = [name.strip() or f"unnamed {place}" for place, name in enumerate(cells.columns, 1)]
    filled = _filled(cells)
    has_name = np.array([bool(name.strip()) for name in cells.columns])
    cells = cells.set_axis(names, axis=1).loc[filled.any(axis=1), filled.any(axis=0) | has_name]
    if cells.columns.has_duplicates:
        raise CurvecastError(f"has two columns named {cells.columns[cells.columns.duplicated()][0]!r}. Rename one.")
    if cells.empty:
        raise CurvecastError("has no rows of data below its header.")
    return cells


def _joined_names(top: Rows, row: int) -> tuple[list[str], int]:
    """The header's names and its last row. Where a row leaves columns unnamed or alike, its neighbours complete it."""
    data = next((place for place in range(row + 1, len(top)) if _is_data(top[place], top[row])), len(top))
    with_data = [column for column in range(1, len(top[row])) if any(cells[column] for cells in top[data:])]
    blocks = [(row, row), (row, row + 1), (row - 1, row), (row - 2, row)]
    for first, last in blocks:
        if first >= 0 and last < data:
            names = _spread_and_joined(top[first : last + 1])
            needed = [names[column] for column in with_data]
            if all(needed) and len(set(needed)) == len(needed):
                return names, last
    return top[row], row


def _spread_and_joined(rows: Rows) -> list[str]:
    """An upper row's name stands over the empty cells to its right, as a merged cell does."""
    upper = [accumulate(row, _itself_or_the_left) for row in rows[:-1]]
    return [" ".join(dict.fromkeys(filter(None, words))) for words in zip(*upper, rows[-1], strict=True)]


def _itself_or_the_left(left: str, cell: str) -> str:
    return cell or left


def _is_data(cells: list[str], header: list[str]) -> bool:
    """It has numbers, and does not merely put sizes under a name that spans them."""
    first = next((place for place, name in enumerate(header) if name), 0)
    return bool(is_number(without_spread(pd.Series(cells))[0]).any()) and cells[first] not in ("", header[first])


def _filled(cells: pd.DataFrame) -> np.ndarray:
    filled = cells.notna().to_numpy(copy=True)
    untyped = [place for place, kind in enumerate(cells.dtypes) if kind.kind not in "iufb"]
    if untyped:
        text = stacked(cells.iloc[:, untyped]).astype(TEXT).fillna("")
        has_text = text.str.strip(" \t\u00a0`") != ""  # a code fence is no data either
        filled[:, untyped] = has_text.to_numpy(bool).reshape(len(untyped), -1).T
    return filled
