"""Curves as Python holds them, made into a table."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.reading.names import parse
from curvecast.reading.nested import flatten

CurveData = (
    Curves
    | str
    | PathLike[str]
    | pd.DataFrame  # or any frame that narwhals takes, such as polars'
    | Mapping[str, ArrayLike]  # columns
    | Mapping[float, ArrayLike]  # a score for each size
    | Sequence[ArrayLike]  # what scikit-learn's learning_curve returns
    | ArrayLike  # sizes
)


def is_learning_curve(data: object) -> bool:
    """What scikit-learn's function of that name returns: sizes, training scores, test scores, and perhaps times."""
    return isinstance(data, tuple | list) and len(data) in (3, 5) and np.ndim(data[0]) == 1


def as_table_or_path(data: Any, scores: ArrayLike | None) -> pd.DataFrame | str | Path:
    if scores is not None:
        return _table(data, score=scores)
    if isinstance(data, str):
        return data
    if isinstance(data, PathLike):
        return Path(data)
    if isinstance(data, pd.DataFrame):
        return data
    if is_learning_curve(data):
        return _table(data[0], train_score=data[1], score=data[2])
    if isinstance(data, tuple | list) and len(data) == 2 and np.ndim(data[0]) == 1:
        return _table(data[0], score=data[1])
    if isinstance(data, pd.Series):
        named = isinstance(data.name, str) and parse(data.name).metric
        return _table(data.index, **{data.name if named else "score": data.tolist()})
    if isinstance(data, Mapping) or (isinstance(data, list) and data and isinstance(data[0], Mapping)):
        return flatten(data)
    import narwhals

    frame = narwhals.from_native(data, pass_through=True)
    if isinstance(frame, narwhals.DataFrame | narwhals.LazyFrame):
        return frame.lazy().collect().to_pandas()
    raise CurvecastError("Give a path, a DataFrame, sizes and scores, or the result of scikit-learn's learning_curve.")


def _table(sizes: Any, **scores: Any) -> pd.DataFrame:
    """Scores have an entry for each size: a number, or any number of repeats."""
    sizes = np.atleast_1d(sizes)
    repeats = {
        name: list(map(np.ravel, given if isinstance(given, list | tuple) else np.atleast_1d(given)))
        for name, given in scores.items()
    }
    *_, held_out = repeats.values()
    if not len(sizes) or any(len(entries) != len(sizes) for entries in repeats.values()):
        raise CurvecastError(
            f"There are {len(sizes)} sizes and {len(held_out)} scores. "
            "Give one score, or one row of them, for each size."
        )
    columns = {name: np.concatenate(entries) for name, entries in repeats.items()}
    return pd.DataFrame({"size": np.repeat(sizes, list(map(len, held_out))), **columns})
