"""Figures that compare models and settings."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, page
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import METRIC_NAMES, colour, method_name

WORST_SHOWN = 0.09


def models(table: pd.DataFrame, title: str) -> Figure:
    figure = page(1.5 + 0.14 * len(table))
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(2.4, 1))
    table = table.assign(method=table["method"].map(method_name))
    labels = list(table["method"])
    beyond = table["value"] > WORST_SHOWN
    dot_rows(left, table[~beyond], "method", labels, color="black")
    dot_rows(left, table[table["chosen"]], "method", labels, color=colour("MDS"), markersize=6, label="Chosen")
    for place, value in table["value"][beyond].items():
        left.text(WORST_SHOWN, place, f"{value:.2g} →", ha="right", va="center", size=7)
    left.axvline(
        table["value"][labels.index("MMF")], color=colour("MMF"), linewidth=0.9, label="The thesis's MMF", zorder=0
    )
    left.set_xlim(right=WORST_SHOWN)
    left.set(
        xlabel="Absolute error on the held-out families", ylabel="Configuration, best first on the choosing families"
    )
    left.legend(loc="upper right")
    shares = table[["failed", "unconverged"]].div(table["segments"], axis=0) * 100
    right.barh(range(len(table)), shares["failed"], color=colour("MMF"), label="Failed")
    right.barh(range(len(table)), shares["unconverged"], left=shares["failed"], color="#BBBBBB", label="Not converged")
    right.set_xlabel("Fits, %")
    right.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, columnspacing=0.8, handlelength=1)
    figure.suptitle(title)
    figure.supxlabel(
        "Unless named: Levenberg–Marquardt, K-means starts, the penalty, exponential weights. Bars: 95% intervals.\n"
        "pow3 is a power law with three parameters, and so on; the names are those of the LCDB paper.",
        color=GREY,
    )
    return figure


def changes(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.4)
    table = table[table["method"].str.contains("-")]
    table = table.assign(value=table["change"], lower=table["change_lower"], upper=table["change_upper"])
    table = table.assign(base=table["method"].str.split("-").str[0], method=table["method"].map(method_name))
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (metric, name) in zip(panels, METRIC_NAMES.items(), strict=True):
        for base, rows in table[table["metric"] == metric].groupby("base"):
            dot_rows(axes, rows, "method", list(table["method"].unique()), color=colour(base))
        axes.axvline(0, color=GREY, linewidth=0.6)
        axes.locator_params(axis="x", nbins=4)
        axes.set_xlabel(f"Change in {name.lower()}")
    panels[0].set_ylabel("Setting")
    figure.suptitle(title)
    figure.supxlabel(
        "Against the default: exponential weights, k = 4. Below 0 is better. Bars: 95% intervals.", color=GREY
    )
    return figure
