"""The learned method's calibration, and its lead over the thesis's methods."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, MARKERS, page
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import METRIC_NAMES, OTHER_COLOURS, colour, method_name


def calibration(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.2)
    overall, *banded = figure.subplots(1, 3)
    for place, (method, rows) in enumerate(table.groupby("method", sort=False)):
        style = {"color": (colour("Learned"), *OTHER_COLOURS)[place], "marker": MARKERS[place]}
        levels = rows[rows["by"] == "all"]
        overall.plot(levels["level"], levels["value"], markersize=3, label=method_name(method), **style)
        for axes, by in zip(banded, ("anchors seen", "times ahead"), strict=True):
            bands = rows[rows["by"] == by]
            dot_rows(axes, bands, "band", list(bands["band"]), 0.25 * place - 0.125, **style)
            axes.set(ylabel=by.capitalize(), xlabel="Covered by the 90% interval", xlim=(0.75, 1))
    for axes in banded:
        axes.axvspan(0.85, 0.95, color="#EEEEEE", zorder=0)
        axes.axvline(0.9, color=GREY, linewidth=0.6)
    overall.axline((0.5, 0.5), slope=1, color=GREY, linewidth=0.6)
    overall.set(xlabel="Stated level", ylabel="Share of truths covered")
    overall.legend(loc="lower right", fontsize=6.5, handlelength=1)
    figure.suptitle(title)
    figure.supxlabel("Out of fold. Bars: 95% bootstrap intervals over dataset families.", color=GREY)
    return figure


def ratios(table: pd.DataFrame, title: str) -> Figure:
    figure = page(2.8)
    table = table.assign(
        method=table["method"].map(method_name),
        value=table["ratio"],
        lower=table["ratio_lower"],
        upper=table["ratio_upper"],
    )
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (metric, name) in zip(panels, METRIC_NAMES.items(), strict=True):
        dot_rows(
            axes, table[table["metric"] == metric], "method", list(table["method"].unique()), color=colour("Learned")
        )
        axes.axvline(1, color=GREY, linewidth=0.6)
        axes.set_xlabel(f"{name}, ratio")
    figure.suptitle(title)
    figure.supxlabel(
        "To the best of MDS, MMF and Last in each cell. Bars: 95% bootstrap intervals over dataset families.",
        color=GREY,
    )
    return figure
