"""What the functions accept as sizes and goals."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.reading.numbers import read_numbers

Size = float | str
Sizes = Size | Sequence[Size] | Array


def as_sizes(given: Sizes, curves: Curves) -> Array:
    """Sizes such as 12800, `12,800`, `10k`, or, where the curves' sizes are shares, 2 and `200%`."""
    values, percent = _numbers(given, "size", counts=True)
    if not (values > 0).all() or not len(values):
        raise CurvecastError("A size must be a number above 0.")
    if percent.any() and not curves.shares:
        raise CurvecastError(f"The curves' sizes are in {curves.unit}, so ask for a number of those, not a percentage.")
    for item, value in zip(np.ravel(np.array(given, object)), values, strict=True):
        if "," in str(item) and value % 1 and curves.counted.all():
            raise CurvecastError(f"Cannot read {item!r} as one size. For several, repeat the option, or give a list.")
    return values / np.where(percent, 100, 1)


def as_goal(given: float | str, curves: Curves) -> float:
    """A goal in the curves' own units, or with a percent sign. For a negated loss it may also be the loss itself."""
    if np.ndim(given):
        raise CurvecastError("Give one goal at a time.")
    (value,), (percent,) = _numbers(given, "goal")
    metric = curves.metric
    if percent and not metric.whole:
        raise CurvecastError(
            f"{metric.name} is no percentage here. Write the goal as a plain number, in its own units."
        )
    value = value * metric.whole / 100 if percent and metric.whole else value
    value = -abs(value) if metric.negated else value
    if not metric.low <= value <= metric.high:
        hint = f" For a percentage, write {value:g}%." if metric.whole and 1 < value <= 100 else ""
        raise CurvecastError(
            f"The goal {given} lies outside the range of {metric.name}, {metric.low:g} to {metric.high:g}.{hint}"
        )
    if metric.whole == 100 and 0 < value < 1 and not percent and np.nanmin(metric.to_user(curves.scores)) > 5:
        raise CurvecastError(
            f"The scores are percentages. Write the goal as {100 * value:g}, or as {value:g}% if you mean that."
        )
    return float(value)


def _numbers(given: Sizes, what: str, counts: bool = False) -> tuple[Array, Array]:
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
