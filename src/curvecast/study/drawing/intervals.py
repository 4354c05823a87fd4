"""Dots with interval bars, one row for each label: the building block of several figures."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes


def dot_rows(
    axes: Axes, rows: pd.DataFrame, by: str, labels: Sequence[str], shift: float = 0.0, **style: object
) -> None:
    """`rows` has `value`, `lower` and `upper`; the first of `labels` is drawn at the top."""
    place = pd.Index(labels).get_indexer(rows[by]) + shift
    axes.hlines(place, rows["lower"], rows["upper"], color=style.get("color"), linewidth=0.9)
    axes.plot(rows["value"], place, **{"linestyle": "", "marker": "o", "markersize": 3, **style})
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.grid(axis="x", linewidth=0.3)
