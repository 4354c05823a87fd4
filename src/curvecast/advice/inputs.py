"""What the functions accept as curves, sizes and goals."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from curvecast.arrays import Array
from curvecast.curves import Curves
from curvecast.errors import CurvecastError, unknown
from curvecast.sources.tables.layout import Names
from curvecast.sources.tables.numbers import read_numbers
from curvecast.sources.tables.reader import read_curves


def as_curves(data: Any, scores: Any = None, metric: str | None = None, **columns: str | None) -> Curves:
    """From a path, a DataFrame, sizes and scores, or what scikit-learn's `learning_curve` returns."""
    for name in columns.keys() - vars(Names()):
        raise unknown("keyword for a column", name, vars(Names()))
    if isinstance(data, Curves):
        return data
    if scores is not None:
        data = _table(data, score=scores)
    elif isinstance(data, tuple | list) and len(data) in (2, 3, 5) and np.ndim(data[0]) == 1:
        data = _table(data[0], score=data[1]) if len(data) == 2 else _table(data[0], train_score=data[1], score=data[2])
    elif isinstance(data, Mapping) and all(isinstance(key, str) for key in data):
        data = pd.DataFrame({name: pd.Series(values) for name, values in data.items()})
    elif isinstance(data, Mapping | pd.Series):  # a score for each size
        data = _table(list(data.keys()), score=[score for _, score in data.items()])
    elif not isinstance(data, str | Path | pd.DataFrame):
        raise CurvecastError(
            "Give a path, a DataFrame, sizes and scores, or the result of scikit-learn's learning_curve."
        )
    return read_curves(data, metric, Names(**columns))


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


def as_sizes(given: Any, curves: Curves) -> Array:
    """Sizes such as 12800, `12,800`, `10k`, or, where the curves' sizes are shares, 2 and `200%`."""
    values, percent = _numbers(given, "size", counts=True)
    if not (values > 0).all() or not len(values):
        raise CurvecastError("A size must be a number above 0.")
    if percent.any() and not curves.shares:
        raise CurvecastError("The curves' sizes are numbers of rows, so ask for a number of rows, not a percentage.")
    for item, value in zip(np.ravel(np.array(given, object)), values, strict=True):
        if "," in str(item) and value % 1 and not curves.shares:
            raise CurvecastError(f"Cannot read {item!r} as one size. For several, repeat the option, or give a list.")
    return values / np.where(percent, 100, 1)


def as_goal(given: float | str, curves: Curves) -> float:
    """A goal in the curves' own units, or with a percent sign."""
    if np.ndim(given):
        raise CurvecastError("Give one goal at a time.")
    (value,), (percent,) = _numbers(given, "goal")
    metric = curves.metric
    value = value * abs(metric.factor) / 100 if percent and metric.bounded else value
    low, high = sorted(metric.to_user(np.array(metric.range)) + 0.0)
    if not low <= value <= high:
        hint = f" For a percentage, write {value:g}%." if metric.bounded and 1 < value <= 100 else ""
        raise CurvecastError(f"The goal {given} lies outside the range of {metric.name}, {low:g} to {high:g}.{hint}")
    if (
        metric.bounded
        and high == 100
        and 0 < value < 1
        and not percent
        and np.nanmin(metric.to_user(curves.scores)) > 5
    ):
        raise CurvecastError(
            f"The scores are percentages. Write the goal as {100 * value:g}, or as {value:g}% if you mean that."
        )
    return float(value)


def _numbers(given: Any, what: str, counts: bool = False) -> tuple[Array, Array]:
    values, percent = [], []
    for item in np.ravel(np.array(given, object)):
        try:
            number = read_numbers(pd.Series([item]), counts, "." if counts and "," in str(item) else None)
        except CurvecastError:
            raise CurvecastError(
                f"Cannot read the {what} {item!r}. Write it as a plain number, such as {'12800' if counts else '0.95'}."
            ) from None
        values.append(number.values[0])
        percent.append(number.percent[0])
    return np.array(values, float), np.array(percent, bool)
