"""Read a user's rows, to measure curves on."""

import re
import warnings

import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError, CurvecastWarning, unknown
from curvecast.reading.cells import cells_of
from curvecast.reading.header import Rows, with_header
from curvecast.reading.labels import refuse_near_twins
from curvecast.reading.limits import Limits
from curvecast.reading.numbers import MISSING, clean_text, decimal_mark, is_number, plain_numbers, read_numbers
from curvecast.reading.words import words_of

LIMITS = Limits(megabytes=2000, rows=20_000_000)
IDENTIFIER = re.compile(r"(.* )?id|index|idx|row( number| no)?")


def read_rows(source: PathLike | pd.DataFrame, label: str, classes: bool = True) -> tuple[pd.DataFrame, Array]:
    """Features, as numbers where a column holds numbers and otherwise as text; and labels."""
    with cells_of(source, LIMITS) as cells:
        table = with_header(cells, lambda top: _header_with(label, top), f"the column {label!r}")
        matches = [name for name in table if name == label] or [
            name for name in table if name.casefold() == label.casefold()
        ]
        if not matches:
            raise unknown("column", label, table.columns)
        labels = _typed(table.pop(matches[0]), is_label=True)
        # A saved index is no feature, and on sorted rows it would give the label away.
        table = table.drop(columns=[name for name in table if name.lower().startswith("unnamed")])
        if labels.isna().any():
            warnings.warn(
                f"{labels.isna().sum()} rows have no {label}, and are left out.", CurvecastWarning, stacklevel=2
            )
        table, labels = table[labels.notna()], labels.dropna()
        if table.empty:
            raise CurvecastError(f"has no rows with a {label}, or no other column to learn from.")
        check_labels(labels.to_numpy(), f"column {label!r}", classes)
        if labels.dtype.kind == "O":
            refuse_near_twins(labels[labels.str.len() > 2])  # in short codes, such as Aa and AA, case may be the point
        whole = labels.dtype.kind == "f" and (labels % 1 == 0).all()
        return table.apply(_typed), labels.to_numpy().astype((int if whole else str) if classes else float)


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


def without_row_numbers(features: pd.DataFrame) -> pd.DataFrame:
    """A column that only counts the rows says nothing about new ones, and on sorted rows it gives the label away."""
    numbers = features.select_dtypes("number")
    counters = [name for name, values in numbers.items() if _is_row_number(name, values)]
    if not counters or len(counters) == features.shape[1]:
        return features
    message = f"{', '.join(map(repr, counters))}: this only numbers the rows, so it is left out."
    warnings.warn(message, CurvecastWarning, stacklevel=2)
    return features.drop(columns=counters)


def _is_row_number(name: str, values: pd.Series) -> bool:
    return bool(IDENTIFIER.fullmatch(" ".join(words_of(name))) and values.is_unique and (values % 1 == 0).all())


def _typed(cells: pd.Series, is_label: bool = False) -> pd.Series:
    if (plain := plain_numbers(cells)) is not None:
        return plain
    text = clean_text(cells)
    missing = text.str.fullmatch(MISSING)
    numeric = is_number(text[~missing])
    if numeric.mean() > 0.98:  # a stray word among numbers is then an error, not 10,000 categories
        try:
            return read_numbers(text, decimal=decimal_mark(text)).values
        except CurvecastError:
            if not numeric.all():  # otherwise they are dates or codes, and stay text
                raise
    return text.mask(text.str.fullmatch(r"(?i)|\?|nan|n/a") if is_label else missing).astype(object)
