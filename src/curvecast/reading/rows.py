"""Read a user's rows, to measure curves on."""

import warnings

import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.reading.cells import cells_of
from curvecast.reading.header import Rows, with_header
from curvecast.reading.labels import refuse_near_twins
from curvecast.reading.limits import Limits
from curvecast.reading.numbers import (
    ERROR_CELL,
    MISSING,
    clean_text,
    decimal_mark,
    plain_numbers,
    read_numbers,
    without_currency,
)
from curvecast.reading.words import column_named

LIMITS = Limits(megabytes=2000, rows=20_000_000)
NO_LABEL = rf"(?i)|\?|nan|n/a|<na>|{ERROR_CELL}"


def read_rows(source: PathLike | pd.DataFrame, label: str) -> pd.DataFrame:
    """The rows that have a label, with their cells as they are, and the label's column under the name given."""
    with cells_of(source, LIMITS) as cells:
        table = with_header(cells, lambda top: _header_with(label, top), f"the column {label!r}")
        table = table.rename(columns={column_named(label, table.columns): label})
        # A saved index is no feature, and on sorted rows it would give the label away.
        table = table.drop(columns=[name for name in table if name.lower().startswith("unnamed") and name != label])
        text = clean_text(table[label])
        among_numbers = plain_numbers(text.mask(text.str.fullmatch(MISSING) & (text.str.lower() != "none"), ""))
        missing = text.str.fullmatch(NO_LABEL) if among_numbers is None else among_numbers.isna()
        if missing.any():
            warnings.warn(f"{missing.sum()} rows have no {label}, and are left out.", CurvecastWarning, stacklevel=2)
        if missing.all() or table.shape[1] < 2:
            raise CurvecastError(f"has no rows with a {label}, or no other column to learn from.")
        return table[~missing]


def labels_in(cells: pd.Series, classes: bool) -> Array:
    """Classes stay as they were typed, unless they are whole numbers that no two spellings share."""
    numbers, text = plain_numbers(cells), clean_text(cells, "NFC")
    if not classes and numbers is None and text.str.contains(r"\d").any():
        text = without_currency(text)
        numbers = read_numbers(text, decimal=decimal_mark(text)).values
    if numbers is not None and not classes:
        labels = numbers.to_numpy()
    elif numbers is not None and (numbers % 1 == 0).all() and not _has_two_spellings(text, numbers):
        labels = numbers.to_numpy(int)
    else:
        refuse_near_twins(text[text.str.len() > 2])  # in short codes, such as Aa and AA, case may be the point
        labels = text.to_numpy(str)
    check_labels(labels, f"column {cells.name!r}", classes)
    return labels


def _has_two_spellings(text: pd.Series, numbers: pd.Series) -> bool:
    """As the codes 01 and 1 have. A 1.0 among 1s is no code."""
    return bool(text.str.replace(r"\.0$", "", regex=True).nunique() > numbers.nunique())


def _header_with(label: str, top: Rows) -> int | None:
    for place, row in enumerate(top):
        if label.casefold() in map(str.casefold, row) and sum(map(bool, row)) > 1:
            return place
    return None


def check_labels(labels: Array, where: str, classes: bool) -> None:
    if labels.ndim != 1 or pd.isna(labels).any():
        raise CurvecastError(f"There must be one label for each row, with none missing; check {where}.")
    distinct = len(pd.unique(labels))
    if classes and not 2 <= distinct <= max(2, len(labels) / 3):
        raise CurvecastError(
            f"There are {distinct} different values in the {len(labels)} rows of {where}, so they are not classes. "
            "Choose another label; or to predict a number, a regressor, such as sklearn.ensemble.RandomForestRegressor."
        )
    if not classes and labels.dtype.kind not in "iuf":
        raise CurvecastError(f"There is text in {where}, and a regressor predicts numbers.")
