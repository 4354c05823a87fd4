"""One curve and three extrapolations of it: figure 4.1."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, page
from curvecast.study.drawing.style import colour, size_axis


def example(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.4)
    axes = figure.subplots()

    def draw(series: str, marks: str, label: str | None, **style: object) -> None:
        points = table[table["series"] == series]
        if len(points):
            axes.plot(
                points["size"], points["value"], marks, label=label and label.format(points["value"].iloc[0]), **style
            )

    draw("seen", "o", "Seen", color="black", markersize=4)
    draw("unseen", "o", "Not seen", color=GREY, markerfacecolor="white", markersize=4)
    draw("truth", "*", "Truth at the target: {:.3f}", color="black", markersize=9, zorder=4)
    for place, (_, points) in enumerate(table.groupby("neighbour")):
        style = {"color": colour("MDS"), "markersize": 2.5, "linewidth": 0.4, "zorder": 1}
        axes.plot(points["size"], points["value"], ".-", label=None if place else "MDS's neighbours, scaled", **style)
    draw("MDS", "x", "MDS: {:.3f}", color=colour("MDS"), markersize=8, markeredgewidth=2, zorder=3)
    draw("MMF fit", "-", "MMF's fit", color=colour("MMF"), zorder=1)
    draw("MMF", "s", "MMF: {:.3f}", color=colour("MMF"), markersize=5)
    draw("Last line", "--", "Last's line", color=colour("Last"), zorder=1)
    draw("Last", "^", "Last: {:.3f}", color=colour("Last"), markersize=5)
    size_axis(axes, table["size"][table["series"].isin(["seen", "unseen"])], most=9)
    axes.set(xlabel="Training rows", ylabel=table.attrs["score"][0].upper() + table.attrs["score"][1:])
    figure.legend(loc="outside right center")
    figure.suptitle(title)
    return figure
