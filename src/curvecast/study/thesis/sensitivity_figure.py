"""The headline numbers and the verdicts under each reading of the thesis."""

import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from curvecast.display.style import MARKERS, page
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import METRIC_NAMES, colour
from curvecast.study.terms import THESIS_METHODS

VERDICTS = {"holds": "#BFE3F7", "undecided": "#F0F0F0", "fails": "#F3B48A", "not measured": "#FFFFFF"}
SIGNS = {"holds": "✓", "undecided": "?", "fails": "✗", "not measured": "–"}


def sensitivity(table: pd.DataFrame, title: str) -> Figure:
    figure = page(9.8)
    top, bottom = figure.subfigures(2, height_ratios=(1, 2.3))
    table = table.assign(reading=table["reading"].str.replace("_", " "))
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
        axes.set_xlabel(f"{name}, mean over cells")
    panels[0].set_ylabel("Reading")
    top.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)

    claims = table.dropna(subset="part")
    claims = claims.assign(label=claims["statement"] + "  " + claims["part"])
    grid = claims.pivot(index="label", columns="reading", values="verdict").loc[claims["label"].unique(), readings]
    axes = bottom.subplots()
    codes = grid.map(list(VERDICTS).index)
    axes.pcolormesh(
        range(len(readings)),
        range(len(grid)),
        codes,
        cmap=ListedColormap(list(VERDICTS.values())),
        vmin=0,
        vmax=3,
        edgecolors="white",
    )
    for row, verdicts in enumerate(grid.to_numpy()):
        for column, verdict in enumerate(verdicts):
            axes.text(column, row, SIGNS[verdict], ha="center", va="center", size=7)
    axes.set_xticks(range(len(readings)), readings, rotation=35, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(grid)), grid.index)
    axes.set(title="✓ holds    ? undecided    ✗ fails", xlabel="Reading", ylabel="Claim", ylim=(len(grid) - 0.5, -0.5))
    figure.suptitle(title)
    return figure
