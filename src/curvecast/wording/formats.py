"""Scores, sizes and chances as people read them."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.text import printable
from curvecast.metrics import Metric

MOST_DECIMALS = 8


def score_format(metric: Metric, scores: Array, goal: float | None = None) -> Callable[[float], str]:
    """About three digits that matter, alike on every row; more for nearly perfect scores, or if the goal has more."""
    typical = float(np.median(np.abs(scores)))
    decimals = 1 if metric.whole == 100 and typical >= 10 else _decimals(typical, digits=3)
    gap = float(np.median(np.abs(scores - metric.best)))
    if 0 < gap < math.inf:
        decimals = max(decimals, _decimals(gap, digits=2) if gap < 10 ** (1 - decimals) else 0)
    while goal is not None and decimals < MOST_DECIMALS and not math.isclose(round(goal, decimals), goal):
        decimals += 1
    sign = "%" if metric.whole == 100 else ""
    return lambda value: f"{value:z,.{decimals}f}{sign}"


def _decimals(value: float, digits: int) -> int:
    return min(MOST_DECIMALS, max(0, digits - 1 - math.floor(math.log10(value or 1))))


def size_format(shares: bool) -> Callable[[float], str]:
    def number(size: float) -> str:
        return f"{size:,.0f}" if size >= 100 else f"{size:.3g}"

    return (lambda size: f"{number(100 * size)}%") if shares else number


def chance(probability: float) -> str:
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def money(amount: float) -> str:
    if abs(amount) >= 10 or amount % 1 == 0:
        return f"{amount:z,.0f}"
    return f"{amount:.2f}" if abs(amount) >= 1 else np.format_float_positional(amount, 2, fractional=False)


def shown_cells(table: pd.DataFrame, formats: Mapping[str, Callable[[Any], str]]) -> pd.DataFrame:
    """Each cell as text, without the columns that are empty."""
    table = table.loc[:, (table.notna() & (table != "")).any()]
    return pd.DataFrame(
        {name: ["" if pd.isna(cell) else formats.get(name, printable)(cell) for cell in table[name]] for name in table}
    )
