"""Numbers as people type them: 91,5 % and 1,600 and 1.600 and 10k."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast.exceptions import CurvecastError

MISSING = r"(?i)|nan|na|n/a|none|null|nil|<na>|[-–—?]+|#[a-z/0!? ]+|[+-]?inf(inity)?"
PLAIN = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
GROUPED = r"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{decimal}\d*)?"
THOUSANDS = {"k": "e3", "K": "e3", "M": "e6"}


@dataclass(frozen=True)
class Numbers:
    values: pd.Series  # NaN where the cell is empty or says that it has no value
    percent: pd.Series  # the cell had a percent sign


def clean_text(cells: pd.Series, form: str = "NFKC") -> pd.Series:
    """Trimmed text in one Unicode form; each distinct cell is handled once."""
    codes, distinct = pd.factorize(cells.astype(TEXT).fillna(""))
    return pd.Series(distinct.str.normalize(form).str.strip().take(codes), cells.index, name=cells.name)


def is_number(cells: pd.Series) -> pd.Series:
    return clean_text(cells).str.fullmatch(r"[+\-−]?[\d.,' ]*\d[\d.,' ]*([eE][+-]?\d+|[kKM])? ?%?")


def plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The usual column, numbers as programs write them, read twenty times faster; None for any other."""
    try:
        if not pd.api.types.is_numeric_dtype(cells):
            cells = cells.astype(TEXT)
            cells = cells.mask(cells.isin(("", "NA", "?"))).astype("float64[pyarrow]")
    except ValueError:
        return None
    return cells.astype(float).where(np.isfinite)


def read_numbers(cells: pd.Series, counts: bool = False, decimal: str | None = None) -> Numbers:
    """One column; its name and index say where a bad cell is.

    `1,600` and `1.600` are thousands only among `counts`, and only where the column's other cells, or the
    file's `decimal` mark, rule out a decimal.
    """
    may_have_thousands = (counts or decimal == ",") and not pd.api.types.is_numeric_dtype(cells)
    if not may_have_thousands and (plain := plain_numbers(cells)) is not None:
        return Numbers(plain, pd.Series(False, cells.index))
    text = cells.astype(TEXT).fillna("")
    if not text.str.fullmatch(PLAIN).all():
        text = clean_text(text).str.replace("−", "-")
        text = text.mask(text.str.fullmatch(MISSING), "nan")
    percent = text.str.endswith("%")
    text = text.str.replace(r" *%$", "", regex=True)
    text = text.mask(text.str.fullmatch(r"\d{1,3}([ ']\d{3})+([.,]\d*)?"), text.str.replace("[ ']", "", regex=True))
    for mark, other in (",.", ".,"):
        if _marks_thousands(text, mark, other, counts, decimal):
            text = text.mask(text.str.fullmatch(GROUPED.format(mark=mark, decimal=other)), text.str.replace(mark, ""))
    text = text.str.replace(",", ".")
    for suffix, exponent in THOUSANDS.items() if counts else ():
        text = text.str.replace(f" ?{suffix}$", exponent, regex=True)
    bad = ~text.str.fullmatch(f"{PLAIN}|nan")
    if bad.any():
        row = bad.idxmax()
        raise CurvecastError(
            f"row {row}, column {cells.name!r}: {str(cells[row])[:40]!r} is not a number. "
            "Correct it, or leave it empty."
        )
    return Numbers(text.astype("float64[pyarrow]").astype(float).where(np.isfinite), percent)


def _marks_thousands(text: pd.Series, mark: str, other: str, counts: bool, decimal: str | None) -> bool:
    marked = text[text.str.contains(mark, regex=False)]
    if marked.empty or not marked.str.fullmatch(GROUPED.format(mark=mark, decimal=other)).all():
        return False
    if (marked.str.count(f"[{mark}{other}]") > 1).any() or decimal == other:
        return True
    # Among shares (0.500, 1.000) the cells fail the pattern above; beside a bare 0.5 or 2 they are shares too.
    if counts and not (pd.to_numeric(text.drop(marked.index), errors="coerce") < 10).any():
        raise CurvecastError(
            f"row {marked.index[0]}, column {text.name!r}: {marked.iloc[0]!r} could be thousands or a decimal. "
            "Write sizes without a thousands separator."
        )
    return False


def decimal_mark(cells: pd.Series) -> str | None:
    """The mark that a column's cells show to be decimal, if they show one."""
    if pd.api.types.is_numeric_dtype(cells):
        return None
    text = cells.head(1000).astype(TEXT).fillna("")
    marks = [mark for mark in ".," if text.str.contains(rf"\b0\{mark}\d|\d\{mark}(?:\d{{1,2}}|\d{{4,}})\b").any()]
    return marks[0] if len(marks) == 1 else None
