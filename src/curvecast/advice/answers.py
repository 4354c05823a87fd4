"""A table as a function returns it: with how its input was read, and what it says in words."""

from collections.abc import Iterable
from itertools import islice

import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.advice.reference import reading_of
from curvecast.curves import Curves
from curvecast.wording.caveats import caveats

MOST_SENTENCES = 6


def answered(
    table: pd.DataFrame,
    curves: Curves,
    reference: Curves | None,
    sentences: Iterable[str],
    farthest: float | Array | None = None,
) -> pd.DataFrame:
    """`farthest` is the largest size that the answer speaks of, if it is a forecast."""
    if curves.rows_per_group and "size" in table:
        table["groups"] = (table["size"] / curves.rows_per_group).round()
    table.attrs = {
        "reading": reading_of(curves, reference),
        "answer": list(islice(sentences, MOST_SENTENCES)),
        "caveats": [] if farthest is None else list(caveats(curves, farthest)),
    }
    return table
