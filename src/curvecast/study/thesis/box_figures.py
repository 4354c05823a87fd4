"""Box plots over pairs (figure 6.1) and over datasets (figures A.1 to A.6)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from curvecast.display.style import GREY, page
from curvecast.study.drawing.style import colour, zero_line
from curvecast.study.terms import COMPARISONS, THESIS_METHODS, in_figure_order

KEY = "Box: quartiles and median. Diamond: mean. Whiskers: 5th to 95th percentile."
PAIR_LIMIT = 0.2


def by_learner(table: pd.DataFrame, title: str) -> Figure:
    figure = page(6.4)
    kind, learners = table.columns[0], in_figure_order(table["learner"])
    for axes, (subject, rows) in zip(figure.subplots(3, sharey=True), table.groupby(kind, sort=False), strict=True):
        _boxes(
            axes, {name: rows["value"][rows["learner"] == name] for name in learners}, [colour(subject)] * len(learners)
        )
        axes.set(title=subject, ylabel="Absolute error")
        if kind == "comparison":
            zero_line(axes)
            axes.set(title=f"{subject}: above 0 favours {subject.split()[-1]}", ylabel="Difference in absolute error")
    axes.set_xlabel("Learner")
    figure.suptitle(title)
    figure.supxlabel(f"Over datasets. {KEY}", color=GREY)
    return figure


def by_pair(table: pd.DataFrame, title: str) -> Figure:
    figure = page(6.0)
    maps, plots = figure.subfigures(2, height_ratios=(1.35, 1))
    learners = pd.Index(in_figure_order([*table["learner"], *table["rival"]]))
    values = dict(list(table.groupby("subject")))
    panels = maps.subplots(1, 3, sharey=True)
    for axes, comparison in zip(panels, COMPARISONS, strict=True):
        rows, grid = values[comparison], np.full((len(learners), len(learners)), np.nan)
        first, second = learners.get_indexer(rows["learner"]), learners.get_indexer(rows["rival"])
        grid[first, second] = grid[second, first] = rows["value"]
        places = range(len(learners))
        mesh = axes.pcolormesh(places, places, grid, cmap="RdBu_r", vmin=-PAIR_LIMIT, vmax=PAIR_LIMIT)
        axes.set_xticks(places, learners, rotation=90, size=6)
        axes.set_yticks(places, learners, size=6)
        axes.set(
            title=f"{comparison}: red favours {comparison.split()[-1]}",
            xlabel="Rival",
            ylim=(len(learners) - 0.5, -0.5),
        )
    panels[0].set_ylabel("Learner")
    label = "Binary error of the first method minus the second's"
    maps.colorbar(mesh, ax=panels, location="bottom", shrink=0.5, aspect=35, extend="both", label=label)

    left, right = plots.subplots(1, 2)
    for axes, subjects in ((left, THESIS_METHODS), (right, COMPARISONS)):
        _boxes(axes, {subject: values[subject]["value"] for subject in subjects}, list(map(colour, subjects)))
    zero_line(right)
    left.set(xlabel="Method", ylabel="Binary error")
    right.set(xlabel="Comparison: above 0 favours the second", ylabel="Difference in binary error")
    figure.suptitle(title)
    plots.supxlabel(f"Over pairs. {KEY}", color=GREY)
    return figure


def _boxes(axes: Axes, samples: dict[str, pd.Series], colours: list[str]) -> None:
    thin = {"linewidth": 0.6}
    drawn = axes.boxplot(
        list(samples.values()),
        tick_labels=list(samples),
        widths=0.6,
        patch_artist=True,
        showmeans=True,
        showcaps=False,
        showfliers=False,
        whis=(5, 95),
        boxprops=thin,
        whiskerprops=thin,
        medianprops={"color": "black", "linewidth": 0.9},
        meanprops={
            "marker": "D",
            "markersize": 3,
            "markerfacecolor": "white",
            "markeredgecolor": "black",
            "markeredgewidth": 0.6,
        },
    )
    for box, fill in zip(drawn["boxes"], colours, strict=True):
        box.set_facecolor(fill)
