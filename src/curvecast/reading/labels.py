"""The names of learners, datasets and classes."""

import pandas as pd

from curvecast.exceptions import CurvecastError
from curvecast.reading.numbers import clean_text

DEBRIS = r"\x1b\[[\d;]*m|</?[a-z]+>|&nbsp;|[\s*`]|\.$"  # colour codes, markup, spacing, a final full stop


def read_labels(cells: pd.Series) -> pd.Series:
    labels = clean_text(cells, "NFC")
    if (labels == "").any() and (labels != "").any():
        row = (labels == "").idxmax()
        raise CurvecastError(f"row {row}, column {cells.name!r}: the name is missing. Fill it in on every row.")
    refuse_near_twins(labels)
    return labels


def refuse_near_twins(names: pd.Series) -> None:
    """Two spellings of what is probably one name would silently make two curves, or two classes."""
    distinct = names.drop_duplicates()
    keys = clean_text(distinct).str.casefold().str.replace(DEBRIS, "", regex=True)
    for key in keys[keys.duplicated()][:1]:
        (row_1, name_1), (row_2, name_2), *_ = distinct[keys == key].items()
        raise CurvecastError(
            f"rows {row_1} and {row_2}, column {names.name!r}: {name_1!r} and {name_2!r} are nearly the same name. "
            "Spell them alike, or clearly apart."
        )
