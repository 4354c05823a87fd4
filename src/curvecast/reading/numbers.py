"""Numbers as people type them: 91,5 % and 1,600 and 10k and **0.78** and 0.61 ± 0.01."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast.exceptions import CurvecastError

ERROR_CELL = r"#(n/?a|nv|[a-z/0]+[!?])"  # as spreadsheets show it
MISSING = rf"(?i:|nan|na|n/a|none|null|nil|<na>|[-–—?]+|{ERROR_CELL}|[+-]?inf(inity)?)"
PLAIN = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
GROUPED = r"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{decimal}\d*)?"
MULTIPLES = {"[kK]": "e3", "M": "e6", "(B|G|bn)": "e9", "T": "e12"}
DECORATION = r"</?[a-z]+>|\\(text|math)[a-z]+|\\underline|[*_`${}†‡]|\\ "
SPREAD = r" ?(?:±|\+/?-|\\pm) ?(?P<after_sign>.+)| ?\((?:± ?)?(?P<bracketed>[^()]*\d[^()]*)\)| ?\[[^\[\]]*\d[^\[\]]*\]"
TYPED = r"[+\-−]?[\d.,' ]*\d[\d.,' ]*([eE][+-]?\d+|[kKMBGT]|bn)? ?%?"
SAMPLED = 400  # rows, to tell what kind of column it is


@dataclass(frozen=True)
class Numbers:
    values: pd.Series  # NaN where the cell is empty or says that it has no value
    percent: pd.Series  # the cell had a percent sign


def clean_text(cells: pd.Series, form: str = "NFKC") -> pd.Series:
    """Trimmed text in one Unicode form; each distinct cell is handled once."""
    codes, distinct = pd.factorize(cells.astype(TEXT).fillna(""))
    return pd.Series(distinct.str.normalize(form).str.strip().take(codes), cells.index, name=cells.name)


def stacked(table: pd.DataFrame) -> pd.Series:
    """All the cells, column after column: one operation on these is far quicker than one for each column."""
    if table.shape[1] > len(table) or table.size < SAMPLED:
        return pd.Series(table.to_numpy().ravel("F"))
    return pd.concat([column for _, column in table.items()], ignore_index=True)


def without_currency(text: pd.Series) -> pd.Series:
    return text.str.replace(r"^(-?)[$€£¥₹] ?| ?[$€£¥₹]$", r"\1", regex=True)


def is_number(cells: pd.Series) -> pd.Series:
    return clean_text(cells).str.fullmatch(TYPED)


def without_spread(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Each cell's number, without emphasis or footnote marks; and what followed it after ± or in round brackets."""
    text = clean_text(cells).str.replace(DECORATION, "", regex=True).str.replace(r"\%", "%").str.strip()
    has_spread = text.str.contains(r"\d ?%? ?(?:±|\+/?-|\\pm|[(\[])")
    spread = pd.Series("", text.index, TEXT)
    if has_spread.any():
        found = text[has_spread].str.extract(f"(?:{SPREAD})$")
        spread[has_spread] = found["after_sign"].fillna(found["bracketed"]).fillna("").to_numpy()
        text = text.mask(has_spread, text.str.replace(f"(?:{SPREAD})$", "", regex=True))
    return text, spread


def numeric_columns(table: pd.DataFrame) -> list[str]:
    """Those in which at least half of the filled cells are numbers."""
    typed = {name for name, kind in table.dtypes.items() if kind.kind in "iuf"}
    untyped = [name for name in table if name not in typed]
    for rows in (table[:: 1 + len(table) // SAMPLED], table):  # all the rows only for columns that the sample missed
        if untyped:
            text = without_spread(stacked(rows[untyped]))[0]
            filled, numbers = (
                cells.to_numpy(bool).reshape(len(untyped), -1).sum(axis=1)
                for cells in (~text.str.fullmatch(MISSING), text.str.fullmatch(TYPED))
            )
            typed |= set(np.compress((numbers > 0) & (2 * numbers >= filled), untyped).tolist())
            untyped = np.compress(filled == 0, untyped).tolist()
    return [name for name in table if name in typed]


def rough_numbers(table: pd.DataFrame) -> pd.DataFrame:
    """For checking names against values: a sample of the rows, with NaN for whatever is hard to read."""
    sample = table[:: 1 + len(table) // SAMPLED]
    values = plain_numbers(stacked(sample))
    if values is None:
        text = without_spread(stacked(sample))[0].str.replace("−", "-").str.replace(",", ".").str.rstrip(" %")
        values = pd.to_numeric(text.astype(object), errors="coerce").astype(float)
    return pd.DataFrame(values.to_numpy().reshape(table.shape[1], -1).T, columns=table.columns)


def plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The usual column, numbers as programs write them, read twenty times faster; None for any other."""
    try:
        if not pd.api.types.is_numeric_dtype(cells):
            cells = cells.astype(TEXT)
            cells = cells.mask(cells.isin(("", "NA", "?"))).astype("float64[pyarrow]")
    except ValueError:
        return None
    return cells.astype(float).where(np.isfinite)


def read_numbers(
    cells: pd.Series, counts: bool = False, decimal: str | None = None, place: Callable[[int], str] | None = None
) -> Numbers:
    """One column. `place` says where the cell at a position is; by default, its index and the column's name do.

    `counts` may end in k or M. `decimal` is the file's decimal mark, if that is known.
    """
    place = place or (lambda at: f"row {cells.index[at]}, column {cells.name!r}")
    plain = plain_numbers(cells)
    if plain is not None:
        may_have_thousands = (counts or decimal == ",") and not pd.api.types.is_numeric_dtype(cells)
        if not may_have_thousands or not cells.astype(TEXT).str.contains(r"\.\d{3}$", na=False).any():
            return Numbers(plain, pd.Series(False, cells.index))
    text = clean_text(cells).reset_index(drop=True).str.replace("−", "-")
    text = text.mask(text.str.fullmatch(MISSING), "nan")
    percent = text.str.endswith("%")
    text = text.str.replace(r" *%$", "", regex=True)
    text = text.mask(text.str.fullmatch(r"\d{1,3}([ ']\d{3})+([.,]\d*)?"), text.str.replace("[ ']", "", regex=True))
    for mark, other in (",.", ".,"):
        if _marks_thousands(text, mark, other, counts, decimal, place):
            text = text.mask(text.str.fullmatch(GROUPED.format(mark=mark, decimal=other)), text.str.replace(mark, ""))
    text = text.str.replace(",", ".")
    for suffix, exponent in MULTIPLES.items() if counts else ():
        text = text.str.replace(f" ?{suffix}$", exponent, regex=True)
    for at in np.flatnonzero(~text.str.fullmatch(f"(?:{PLAIN}|nan)"))[:1]:
        raise CurvecastError(
            f"{place(at)}: {str(cells.iloc[at])[:40]!r} is not a number. Correct it, or leave it empty."
        )
    values = text.astype("float64[pyarrow]").astype(float).where(np.isfinite)
    return Numbers(values.set_axis(cells.index), percent.set_axis(cells.index))


def _marks_thousands(
    text: pd.Series, mark: str, other: str, counts: bool, decimal: str | None, place: Callable[[int], str]
) -> bool:
    """Whether the mark in `1,600` or `1.600` does, by the file's decimal mark and by the column's other cells."""
    marked = text[text.str.contains(mark, regex=False)]
    if marked.empty or not marked.str.fullmatch(GROUPED.format(mark=mark, decimal=other)).all():
        return False
    if (marked.str.count(f"[{mark}{other}]") > 1).any() or decimal == other:
        return True
    others = pd.to_numeric(text.drop(marked.index).to_numpy(object), errors="coerce").astype(float)
    if (others < 10).any() or (not counts and (mark == "." or decimal == mark)):
        return False
    if mark == "," and decimal is None and (counts or (others >= 100).any()):
        return True
    remedy = (
        "Write sizes without a separator"
        if decimal
        else f"Give --decimal {other} for thousands, or --decimal {mark} for a decimal"
    )
    if decimal == mark and not (others >= 100).any() and not marked.str.endswith("00").all():
        return False
    raise CurvecastError(f"{place(marked.index[0])}: {marked.iloc[0]!r} could be thousands or a decimal. {remedy}.")


def decimal_mark(cells: pd.Series) -> str | None:
    """The mark that these cells show to be decimal, if they show one."""
    if pd.api.types.is_numeric_dtype(cells):
        return None
    text = cells.head(10 * SAMPLED).astype(TEXT).fillna("")
    marks = [mark for mark in ".," if text.str.contains(rf"\b0\{mark}\d|\d\{mark}(?:\d{{1,2}}|\d{{4,}})\b").any()]
    return marks[0] if len(marks) == 1 else None
