"""Users' curves with their forecasts, sized for a slide."""

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from curvecast._helpers.text import printable
from curvecast.curves import SHARE
from curvecast.display.style import GREY, MARKERS, PALETTE, page, size_label

MOST_DATASETS, MOST_LEARNERS = 4, len(PALETTE)
SLIDE = {
    "font.size": 13,
    "axes.titlesize": 14,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "legend.fontsize": 12,
    "figure.titlesize": 17,
    "text.parse_math": False,
}


def outlook(
    table: pd.DataFrame, title: str, metric: str, unit: str, total: int, note: str, goal: float | None = None
) -> Figure:
    """Draws the first datasets and learners of the table, and says so if the `total` of curves is larger."""
    mpl.rcParams.update(SLIDE)  # `save` restores them
    datasets = list(table.groupby("dataset", sort=False))[:MOST_DATASETS]
    figure = page(5.6 if len(datasets) < 3 else 7.5, width=10)
    panels = figure.subplots(2 if len(datasets) > 2 else 1, min(2, len(datasets)), squeeze=False).ravel()
    learners, lines, drawn = list(table["learner"].unique()[:MOST_LEARNERS]), {}, 0
    for axes, (dataset, rows) in zip(panels, datasets, strict=False):
        for learner, curve in rows[rows["learner"].isin(learners)].groupby("learner", sort=False):
            place = learners.index(learner)
            lines[printable(learner)[:30]] = _curve(axes, curve, PALETTE[place], MARKERS[place])
            drawn += 1
        if goal is not None:
            lines[f"goal {goal:g}"] = axes.axhline(goal, color="black", linewidth=1, linestyle=":")
        _size_axis(axes, unit, rows["size"].max() / rows["size"].min() < 300 / len(datasets) ** 2)
        axes.set(title=printable(dataset)[:50], ylabel=printable(metric))
        axes.grid(linewidth=0.3)
    if named := {name: line for name, line in lines.items() if name}:
        figure.legend(list(named.values()), list(named), loc="outside right center")
    for axes in panels[len(datasets) :]:
        axes.set_axis_off()
    figure.suptitle(title)
    figure.supxlabel(note + (f" Shown: {drawn} of {total:,} curves." if drawn < total else ""), color=GREY, size=11)
    return figure


def _curve(axes: Axes, curve: pd.DataFrame, ink: str, marker: str) -> Line2D:
    measured, forecast = curve.dropna(subset="measured"), curve.dropna(subset="prediction")
    axes.plot(forecast["size"], forecast["prediction"], "--", color=ink, linewidth=2)
    axes.fill_between(forecast["size"], forecast["lower"], forecast["upper"], color=ink, alpha=0.15, linewidth=0)
    dots = {"marker": marker, "markersize": 6 if len(measured) < 10 else 3}
    return axes.plot(measured["size"], measured["measured"], color=ink, linewidth=2, **dots)[0]


def _size_axis(axes: Axes, unit: str, narrow: bool) -> None:
    shares = unit == SHARE
    axes.set(
        xscale="log", xlabel="Share of the full training set" if shares else f"Training data, in {printable(unit)}"
    )
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if narrow else (1,)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda size, _: f"{100 * size:g}%" if shares else size_label(size)))
    axes.xaxis.set_minor_formatter(NullFormatter())


def errors_by_method(table: pd.DataFrame, metric: str) -> Figure:
    mpl.rcParams.update(SLIDE)
    figure, table = page(5.6, width=10), table.dropna(subset="mean_error")[::-1]
    axes = figure.subplots()
    axes.bar_label(axes.barh(table["method"], table["mean_error"], color=PALETTE[0]), fmt="{:.2g}", padding=4)
    axes.set(xlabel=f"Mean absolute error in {printable(metric)}", ylabel="Method")
    figure.suptitle("How close each method came to the curves' last points")
    return figure
