"""The names of learners, datasets and classes."""

import pandas as pd

from curvecast.exceptions import CurvecastError
from curvecast.reading.numbers import clean_text

DEBRIS = r"\x1b\[[\d;]*m|</?[a-z]+>|&nbsp;|[\s*`]|\.$"  # colour codes, markup, spacing, a final full stop


def read_labels(cells: pd.Series, sizes: pd.Series) -> pd.Series:
    """A name may stand only on its first row, as under a merged cell, if each name then heads a block of its own."""
    labels = clean_text(cells, "NFC")
    blank = (labels == "").to_numpy()
    if blank.any() and not blank.all():
        filled = labels.mask(blank).ffill()
        size_at_the_head = sizes.mask(blank).ffill()
        starts_again = blank & (sizes == size_at_the_head) & (sizes != sizes.shift())
        block = pd.Series(~blank).cumsum().to_numpy()
        is_alone = ~pd.Series(block).duplicated(keep=False).to_numpy()
        for row in labels.index[(filled.isna() | starts_again).to_numpy() | (blank & (is_alone.mean() > 0.3))][:1]:
            raise CurvecastError(f"row {row}, column {cells.name!r}: the name is missing. Fill it in on every row.")
        labels = filled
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
