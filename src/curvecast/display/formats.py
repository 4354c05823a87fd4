"""Scores, sizes and chances as people read them."""

import math
from collections.abc import Callable


def score_format(typical: float, percent: bool) -> Callable[[float], str]:
    """About three digits that matter, the same on every row."""
    decimals = 1 if percent and typical >= 10 else min(8, max(0, 2 - math.floor(math.log10(typical or 1))))
    sign = "%" if percent else ""
    return lambda value: f"{value:.{decimals}f}{sign}"


def size_format(shares: bool) -> Callable[[float], str]:
    return (
        (lambda size: f"{100 * size:,.0f}%")
        if shares
        else (lambda size: f"{size:,.0f}" if size >= 100 else f"{size:.3g}")
    )


def chance(probability: float) -> str:
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"
