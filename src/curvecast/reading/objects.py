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

CurveData = (
    Curves
    | str
    | PathLike[str]
    | pd.DataFrame
    | Mapping[str, ArrayLike]  # columns
    | Mapping[float, ArrayLike]  # a score for each size
    | Sequence[ArrayLike]  # what scikit-learn's learning_curve returns
    | ArrayLike  # sizes
)


def as_table_or_path(data: object, scores: ArrayLike | None) -> pd.DataFrame | str | Path:
    if scores is not None:
        return _table(data, score=scores)
    if isinstance(data, str | pd.DataFrame):
        return data
    if isinstance(data, PathLike):
        return Path(data)
    if isinstance(data, tuple | list) and len(data) in (2, 3, 5) and np.ndim(data[0]) == 1:
        return _table(data[0], score=data[1]) if len(data) == 2 else _table(data[0], train_score=data[1], score=data[2])
    if isinstance(data, Mapping) and all(isinstance(key, str) for key in data):
        return pd.DataFrame({name: pd.Series(values) for name, values in data.items()})
    if isinstance(data, Mapping | pd.Series):
        return _table(list(data.keys()), score=[score for _, score in data.items()])
    raise CurvecastError("Give a path, a DataFrame, sizes and scores, or the result of scikit-learn's learning_curve.")


def _table(sizes: Any, **scores: Any) -> pd.DataFrame:
    """Scores have an entry for each size: a number, or any number of repeats."""
    sizes = np.atleast_1d(sizes)
    repeats = {
        name: list(map(np.ravel, given if isinstance(given, list | tuple) else np.atleast_1d(given)))
        for name, given in scores.items()
    }
    if not len(sizes) or any(len(entries) != len(sizes) for entries in repeats.values()):
        raise CurvecastError(
            f"There are {len(sizes)} sizes and {len(repeats['score'])} scores. "
            "Give one score, or one row of them, for each size."
        )
    columns = {name: np.concatenate(entries) for name, entries in repeats.items()}
    return pd.DataFrame({"size": np.repeat(sizes, list(map(len, repeats["score"]))), **columns})
