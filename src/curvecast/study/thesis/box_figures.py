"""Box plots over pairs (figure 6.1) and over datasets (figures A.1 to A.6)."""

import textwrap

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from curvecast.display.style import GREY, page
from curvecast.study.drawing.style import FAVOURS, colour, learner_name, zero_line
from curvecast.study.terms import COMPARISONS, THESIS_METHODS, in_figure_order

KEY = "Box: quartiles and median. Diamond: mean. Whiskers: 5th to 95th percentile."
MEAN = {
    "marker": "D",
    "markersize": 2.5,
    "markerfacecolor": "white",
    "markeredgecolor": "black",
    "markeredgewidth": 0.5,
}
PAIR_LIMIT = 0.2
LEARNERS_IN_A_ROW = 10


def by_learner(table: pd.DataFrame, title: str) -> Figure:
    figure, kind, learners = page(6.0), table.columns[0], in_figure_order(table["learner"])
    subjects = list(table[kind].unique())
    rows = np.array_split(learners, -(-len(learners) // LEARNERS_IN_A_ROW))
    for axes, shown in zip(figure.subplots(len(rows), sharey=True, squeeze=False).flat, rows, strict=True):
        _boxes(axes, table, x="learner", order=list(shown), hue=kind, subjects=subjects)
        labels = [textwrap.fill(learner_name(name), 12, break_long_words=False) for name in shown]
        axes.set_xticks(range(len(shown)), labels, size=6.5)
        axes.set(xlabel=None, ylabel="Difference in absolute error" if kind == "comparison" else "Absolute error")
        if kind == "comparison":
            zero_line(axes)
    handles = [Patch(color=colour(subject), label=subject) for subject in subjects]
    figure.axes[0].legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    figure.suptitle(title)
    sign = f"\n{FAVOURS}." if kind == "comparison" else ""
    figure.supxlabel(f"Over datasets, in the legend's order. {KEY}{sign}", color=GREY)
    return figure


def by_pair(table: pd.DataFrame, title: str) -> Figure:
    figure = page(6.6)
    maps, plots = figure.subfigures(2, height_ratios=(1.65, 1))
    learners = in_figure_order([*table["learner"], *table["rival"]])
    both_ways = pd.concat([table, table.rename(columns={"learner": "rival", "rival": "learner"})])
    panels = maps.subplots(1, 3, sharey=True)
    for axes, comparison in zip(panels, COMPARISONS, strict=True):
        grid = both_ways[both_ways["subject"] == comparison].pivot(index="learner", columns="rival", values="value")
        places, names = range(len(learners)), list(map(learner_name, learners))
        grid = grid.reindex(index=learners, columns=learners)
        mesh = axes.pcolormesh(places, places, grid, cmap="RdBu_r", vmin=-PAIR_LIMIT, vmax=PAIR_LIMIT)
        axes.set_xticks(places, names, rotation=90, size=6)
        axes.set_yticks(places, names, size=6)
        axes.set(title=f"{comparison}: red favours {comparison.split()[-1]}", facecolor=GREY)
    panels[0].invert_yaxis()
    label = "Binary error of the first method minus the second's. Grey: no pair."
    maps.colorbar(mesh, ax=panels, location="bottom", shrink=0.5, aspect=35, pad=0.02, extend="both", label=label)

    left, right = plots.subplots(1, 2)
    for axes, subjects in ((left, list(THESIS_METHODS)), (right, list(COMPARISONS))):
        _boxes(
            axes, table[table["subject"].isin(subjects)], x="subject", order=subjects, hue="subject", subjects=subjects
        )
    zero_line(right)
    left.set(xlabel="Method", ylabel="Binary error")
    right.set(xlabel="Comparison: above 0 favours the second", ylabel="Difference in binary error")
    figure.suptitle(title)
    plots.supxlabel(f"Over pairs. {KEY}", color=GREY)
    return figure


def _boxes(axes: Axes, table: pd.DataFrame, subjects: list[str], **grouping: object) -> None:
    style = {"saturation": 1, "linewidth": 0.6, "linecolor": "black", "showcaps": False, "showfliers": False}
    sns.boxplot(
        table,
        y="value",
        hue_order=subjects,
        palette=list(map(colour, subjects)),
        whis=(5, 95),
        showmeans=True,
        meanprops=MEAN,
        legend=False,
        ax=axes,
        **grouping,
        **style,
    )
