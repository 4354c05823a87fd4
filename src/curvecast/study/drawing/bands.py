"""Lines with bands around them."""

from collections.abc import Mapping, Sequence

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from curvecast.display.style import MARKERS


def banded_lines(
    axes: Axes,
    table: pd.DataFrame,
    x: str,
    by: str,
    colours: Mapping[str, str],
    ends: Sequence[str] = ("lower", "value", "upper"),
    **style: object,
) -> None:
    """A line for each key of `colours`, with a marker of its own. The columns `ends` hold finished estimates.

    Of three values, the median is the middle one, and the full percentile interval runs between the other two.
    """
    sns.lineplot(
        table.melt([x, by], list(ends), value_name="estimate"),
        x=x,
        y="estimate",
        hue=by,
        style=by,
        hue_order=list(colours),
        style_order=list(colours),
        palette=dict(colours),
        markers=list(MARKERS[: len(colours)]),
        dashes=False,
        estimator="median",
        errorbar=("pi", 100),
        err_kws={"alpha": 0.15, "linewidth": 0},
        legend=False,
        ax=axes,
        **{"markersize": 3.5, "markeredgewidth": 0, **style},
    )


def line_key(colours: Mapping[str, str]) -> list[Line2D]:
    """A legend's handles for those lines."""
    return [
        Line2D([], [], color=ink, marker=marker, markersize=3.5, label=name)
        for (name, ink), marker in zip(colours.items(), MARKERS, strict=False)
    ]
