"""The curves that MDS follows for users: LCDB's mean test accuracies."""

from functools import cache

from curvecast._helpers.files import DATA
from curvecast.curves import Curves


@cache
def shipped_reference() -> Curves:
    return Curves.load(DATA / "lcdb_curves.parquet")
