"""How often curves cross, and how well methods foresee it: figure 6.4."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from curvecast.display.style import page
from curvecast.study.drawing.style import SEGMENT, size_axis

SHOWN = (16, 91, 362, 2896)


def crossings(table: pd.DataFrame, title: str) -> Figure:
    figure = page(5.9)
    top, bottom = figure.subfigures(2, height_ratios=(1, 1.7))
    methods = table["method"].unique()
    counts = table[table["method"] == methods[-1]].pivot_table("count", "segment", "crossed", "sum")
    axes = top.subplots()
    axes.plot(counts.index, counts[1] / counts.sum(axis=1), "o-", color="black", markersize=3)
    size_axis(axes, counts.index, most=16)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title="(a) Pairs of curves that cross after the segment", xlabel=SEGMENT, ylabel="Share of pairs", ylim=0)

    segments = [segment for segment in SHOWN if segment in counts.index]
    panels = bottom.subplots(len(methods), len(segments), sharex=True, sharey=True, squeeze=False)
    for (row, column), axes in np.ndenumerate(panels):
        rows = table[(table["method"] == methods[row]) & (table["segment"] == segments[column])]
        mesh = _confusion(axes, rows.pivot(index="crossed", columns="predicted", values="count").to_numpy())
        axes.set(title=f"{methods[row]}, segment {segments[column]}", xlabel="Crossing predicted", ylabel="Crossed")
        axes.label_outer()
    bottom.colorbar(mesh, ax=panels, label="Share of the row", format=PercentFormatter(1), aspect=30, pad=0.02)
    bottom.suptitle("(b) Ordered pairs, by what happened and what was predicted", size=8.5)
    figure.suptitle(title)
    return figure


def _confusion(axes: Axes, counts: np.ndarray) -> object:
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    for (row, column), count in np.ndenumerate(counts):
        ink = "white" if shares[row, column] > 0.6 else "black"
        axes.text(column, row, f"{count:,}", ha="center", va="center", color=ink)
    axes.set(xticks=[0, 1], xticklabels=["no", "yes"], yticks=[0, 1], yticklabels=["no", "yes"], ylim=(1.5, -0.5))
    return axes.pcolormesh([0, 1], [0, 1], shares, cmap="Blues", vmin=0, vmax=1)
