"""The headline numbers and the verdicts under each reading of the thesis."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from curvecast.display.style import GREY, MARKERS, page
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import METRIC_NAMES, colour
from curvecast.study.terms import READINGS, THESIS_METHODS

VERDICTS = {"holds": "#BFE3F7", "undecided": "#F0F0F0", "fails": "#F3B48A", "not measured": "#FFFFFF"}
SIGNS = {"holds": "✓", "undecided": "?", "fails": "✗", "not measured": "–"}


def sensitivity(table: pd.DataFrame, title: str) -> Figure:
    figure = page(10.6)
    top, bottom = figure.subfigures(2, height_ratios=(1, 3.4))
    table = table.assign(reading=table["reading"].map(READINGS))
    readings = list(table["reading"].unique())
    panels = top.subplots(1, 3, sharey=True)
    for axes, (metric, name) in zip(panels, METRIC_NAMES.items(), strict=True):
        for place, method in enumerate(THESIS_METHODS):
            rows = table[(table["metric"] == metric) & (table["method"] == method)]
            dot_rows(
                axes,
                rows,
                "reading",
                readings,
                0.25 * (place - 1),
                color=colour(method),
                marker=MARKERS[place],
                label=method,
            )
        axes.set_xlabel(name)
    top.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)

    claims = table.dropna(subset="part")
    claims = claims.assign(label=claims["statement"] + "  " + claims["part"])
    grid = claims.pivot(index="label", columns="reading", values="verdict").loc[claims["label"].unique(), readings]
    axes = bottom.subplots()
    sns.heatmap(
        grid.map(list(VERDICTS).index),
        annot=grid.map(SIGNS.get),
        annot_kws={"size": 6.5, "color": "black"},
        fmt="",
        cmap=list(VERDICTS.values()),
        vmin=0,
        vmax=len(VERDICTS) - 1,
        cbar=False,
        linewidths=0.5,
        xticklabels=True,
        yticklabels=True,
        ax=axes,
    )
    axes.tick_params(labelsize=6.5)
    axes.set_xticklabels(readings, rotation=30, ha="right", rotation_mode="anchor")
    axes.set(title="✓ holds    ? undecided    ✗ fails    – undefined", xlabel=None, ylabel=None)
    figure.suptitle(title)
    figure.supxlabel(
        "Means are over cells with two anchors or more. Bars: 95% intervals over dataset families.", color=GREY
    )
    return figure
