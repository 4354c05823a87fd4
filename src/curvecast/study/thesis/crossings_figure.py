"""How often curves cross, and how well methods foresee it: figure 6.4."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from curvecast.display.style import page
from curvecast.study.drawing.style import SEGMENT, size_axis

SHOWN = (16, 91, 362, 2896)


def crossings(table: pd.DataFrame, title: str) -> Figure:
    figure = page(6.1)
    figure.set_layout_engine("none")  # or seaborn would lay the figure out again for each heatmap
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
    bottom.suptitle("(b) Ordered pairs, by what happened and what was predicted: share of the row, and count", size=8.5)
    figure.suptitle(title)
    figure.set_layout_engine("constrained")
    return figure


def _confusion(axes: Axes, counts: np.ndarray) -> object:
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    labels = np.vectorize("{:.0%}\n{:,}".format)(shares, counts)
    ticks = {"xticklabels": ["no", "yes"], "yticklabels": ["no", "yes"]}
    sns.heatmap(shares, annot=labels, fmt="", cmap="Blues", vmin=0, vmax=1, cbar=False, ax=axes, **ticks)
    return axes.collections[0]
