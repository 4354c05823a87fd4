"""A workbook's one table."""

import io
import re
from zipfile import ZipFile, is_zipfile

import pandas as pd

from curvecast.exceptions import CurvecastError
from curvecast.reading.limits import Limits

SHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^>/]*>')  # one that has content
MOST_EMPTY_CELLS = 1_000_000


def read_sheet(data: bytes, limits: Limits) -> pd.DataFrame:
    if is_zipfile(io.BytesIO(data)):
        archive = ZipFile(io.BytesIO(data))
        limits.check_size(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _refuse_stray_cells(archive.read(name))
    with pd.ExcelFile(io.BytesIO(data), engine="calamine") as workbook:
        sheets = workbook.parse(None, header=None, dtype=object, na_filter=False)
        tables = [name for name, sheet in sheets.items() if _numeric_columns(sheet) > 1]
        if len(tables) > 1:
            raise CurvecastError(
                f"has tables on several sheets ({', '.join(tables)}). Save the one you mean on its own."
            )
        name = tables[0] if tables else max(sheets, key=lambda name: len(sheets[name]))
        merged = workbook.book.get_sheet_by_name(name).merged_cell_ranges or []
    cells = sheets[name].to_numpy(object, copy=True)
    for (top, left), (bottom, _) in merged:  # a cell that is merged downwards belongs to each of its rows
        cells[top : bottom + 1, left : left + 1] = cells[top : top + 1, left : left + 1]
    return pd.DataFrame(cells, dtype=object)


def _numeric_columns(sheet: pd.DataFrame) -> int:
    return sum(any(type(cell) in (int, float) for cell in column) for column in sheet.to_numpy().T)


def _refuse_stray_cells(xml: bytes) -> None:
    """The reader takes memory for the whole rectangle up to the farthest cell, and aborts if it cannot."""
    cells = CELL.findall(xml)
    if not cells:
        return
    lowest = cells[-1]  # rows are stored in order
    rightmost = max({letters: (letters, row) for letters, row in cells}.values(), key=lambda cell: _column(cell[0]))
    if int(lowest[1]) * _column(rightmost[0]) > MOST_EMPTY_CELLS + 10 * len(cells):
        far = " and ".join(dict.fromkeys(b"".join(cell).decode() for cell in (lowest, rightmost)))
        raise CurvecastError(f"reaches as far as {far}, and is nearly empty. Delete what lies outside the table.")


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
