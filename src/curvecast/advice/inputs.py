"""What the functions accept as sizes and goals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.metrics import Metric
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
    value, percent = _one_number(given, "goal")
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


def as_assurance(given: float | str) -> float:
    value, percent = _one_number(given, "assurance")
    if not 0.01 <= (assurance := value / 100 if percent else value) <= 0.99:
        raise CurvecastError(f"The assurance must lie between 0.01 and 0.99, such as 0.8 or 80%; it is {given}.")
    return assurance


@dataclass(frozen=True)
class Prices:
    cost: float  # of one more row, or of whatever the sizes count
    worth: float  # of a gain of `per`
    per: float  # in the user's units

    @classmethod
    def given(cls, cost: float | str, worth: float | str, per: float | str | None, metric: Metric) -> "Prices":
        whole = metric.whole or (metric.high - metric.low if metric.bounded else None)
        step, percent = (1.0, True) if per is None else _one_number(per, "gain")
        if percent and not whole:
            raise CurvecastError(
                f"{metric.name} has no percentage points. Say with --per what gain the worth is for, in its own units."
            )
        prices = cls(_price(cost, "cost"), _price(worth, "worth"), step * whole / 100 if percent and whole else step)
        if not 0 < prices.per <= metric.high - metric.low:
            hint = f" For percentage points, write {step:g}%." if whole and step > 0 else ""
            raise CurvecastError(f"--per must be above 0 and within the range of {metric.name}; it is {per}.{hint}")
        return prices


def _price(given: float | str, what: str) -> float:
    value, percent = _one_number(given, what)
    if percent or not 0 <= value < np.inf:
        raise CurvecastError(f"The {what} must be an amount of 0 or more; it is {given}.")
    return value


def _one_number(given: float | str, what: str) -> tuple[float, bool]:
    """And whether it has a percent sign."""
    if np.ndim(given):
        raise CurvecastError(f"Give one {what} at a time.")
    (value,), (percent,) = _numbers(given, what, counts=what in ("cost", "worth"))
    return float(value), bool(percent)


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
