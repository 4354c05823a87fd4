"""What each column of a user's rows holds: numbers, dates, categories, free text, or only a name for the row."""

import re
import warnings
from collections.abc import Hashable

import numpy as np
import pandas as pd

from curvecast.exceptions import CurvecastError
from curvecast.reading.numbers import (
    MISSING,
    clean_text,
    decimal_mark,
    is_number,
    plain_numbers,
    read_numbers,
    without_currency,
)
from curvecast.reading.words import words_of

NUMBERS, DATES, CATEGORIES, TEXTS = "numbers", "dates", "categories", "free text"
DATE = r"(\d{4}[-/.]\d{1,2}([-/.]\d{1,2})?|\d{1,2}[-/. ]+\w{1,9}[-/. ]+\d{2,4}|[A-Za-z]{3,9} \d{1,2},? \d{4})([ T].*)?"
IDENTIFIER = re.compile(r"(.* )?(id|uuid|mrn)|index|idx|row( number| no)?")
MOSTLY, FEW_WORDS = 0.7, 5  # a column of numbers may have this many different words in place of some
MOST_CATEGORIES = 50


def typed(table: pd.DataFrame) -> pd.DataFrame:
    """Each column as floats, dates or text."""
    if all(isinstance(kind, np.dtype) and kind.kind in "iufb" for kind in table.dtypes):
        return table
    return pd.DataFrame({name: _typed(cells) for name, cells in table.items()}, table.index)


def kind_of(cells: pd.Series) -> str:
    """Of a typed column."""
    if cells.dtype.kind != "O":
        return DATES if cells.dtype.kind == "M" else NUMBERS
    distinct = cells.dropna().drop_duplicates()
    varied = len(distinct) > min(MOST_CATEGORIES, cells.count() / 2)
    return TEXTS if varied and distinct[:1000].str.contains(r"\w\W* \W*\w").mean() > 0.5 else CATEGORIES


def is_named_as_an_identifier(name: Hashable) -> bool:
    return bool(IDENTIFIER.fullmatch(" ".join(words_of(name))))


def names_each_row(cells: pd.Series) -> bool:
    """A counter or a code says nothing about new rows, and on sorted ones it gives the label away."""
    values = cells.dropna()
    if len(values) < 0.9 * len(cells) or not values[:100].is_unique or values.nunique() < 0.98 * len(values):
        return False
    if kind_of(cells) != NUMBERS:
        return kind_of(cells) == CATEGORIES
    if (values % 1 != 0).any():
        return False
    steps = pd.Series(np.diff(np.unique(values)))
    in_order = values.is_monotonic_increasing or values.is_monotonic_decreasing
    evenly_spaced = (steps == steps.median()).mean() > 0.5 or (in_order and steps.quantile(0.9) <= 20)
    return bool(evenly_spaced or is_named_as_an_identifier(cells.name))


def _typed(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind == "M":
        return pd.to_datetime(cells, utc=True).dt.tz_localize(None)
    if (plain := plain_numbers(cells)) is not None:
        return plain
    text = clean_text(cells)
    text = text.mask(text.str.fullmatch(MISSING), "")
    for reader in (_dates, _numbers):
        if (values := reader(text)) is not None:
            return values
    return text.astype(object).mask(text == "", np.nan)


def _is_mostly(matches: pd.Series, text: pd.Series) -> bool:
    return bool(matches[text != ""].mean() > MOSTLY and text[~matches].nunique() <= FEW_WORDS + len(text) / 100)


def _numbers(text: pd.Series) -> pd.Series | None:
    text = without_currency(text)
    numeric = is_number(text)
    if not _is_mostly(numeric, text):
        return None
    text = text.where(numeric, "")
    try:
        return read_numbers(text, counts=text.str.contains("[kKMB]$").any(), decimal=decimal_mark(text) or ".").values
    except CurvecastError:  # codes, such as 1.2.3
        return None


def _dates(text: pd.Series) -> pd.Series | None:
    dated = text.str.fullmatch(DATE) & ~text.str.fullmatch(r"\d+\.\d+")
    if not _is_mostly(dated, text):
        return None
    with warnings.catch_warnings(action="ignore"):
        readings = [
            pd.to_datetime(text.where(dated), errors="coerce", utc=True, **how)
            for how in ({"format": "ISO8601"}, {"dayfirst": False}, {"dayfirst": True})
        ]
    best = max(readings, key=pd.Series.count)
    return best.dt.tz_localize(None) if best.count() > 0.9 * dated.sum() else None
