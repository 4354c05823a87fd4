"""Figures of which method wins where."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from curvecast.display.style import GREY, page
from curvecast.study.drawing.bands import banded_lines, line_key
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import SEGMENT, colour, learner_name, size_axis
from curvecast.study.terms import in_figure_order

BANDS = "Bands are 95% bootstrap intervals over dataset families."


def by_learner(table: pd.DataFrame, title: str) -> Figure:
    figure = page(5.2)
    left, right = figure.subplots(1, 2, width_ratios=(2.2, 1))
    learners, methods = in_figure_order(table["learner"]), list(table["method"].unique())
    cells = table.drop_duplicates(["learner", "ratio"]).set_index(["learner", "ratio"])
    best, share = (cells[name].unstack().loc[learners] for name in ("best", "best_in_share_of_resamples"))
    initials = {method: method[:2] if method != "Last" else "L" for method in methods}
    sns.heatmap(
        best.map(methods.index, na_action="ignore").astype(float),
        annot=best.map(initials.get).fillna("") + np.where(share < 0.95, "?", ""),
        annot_kws={"size": 5, "color": "white"},
        fmt="",
        cmap=list(map(colour, methods)),
        vmin=0,
        vmax=len(methods) - 1,
        cbar=False,
        linewidths=0.3,
        xticklabels=[f"{ratio:.0f}" if place % 2 else "" for place, ratio in enumerate(best.columns)],
        yticklabels=list(map(learner_name, learners)),
        ax=left,
    )
    left.tick_params(axis="x", rotation=0)
    left.set(title="The method with the least absolute error", xlabel="Target ÷ segment", ylabel=None)

    never = 2 * best.columns.max()
    changes = table.drop_duplicates("learner").fillna(never)
    changes = changes.assign(
        value=changes["lead_changes_at"], lower=changes["lead_changes_lower"], upper=changes["lead_changes_upper"]
    )
    dot_rows(right, changes, "learner", learners, color=colour("MDS"))
    right.set_yticklabels([])
    right.set_xscale("log")
    right.set_xticks([1, 4, 16, 64, never], ["1", "4", "16", "64", "never"])
    right.minorticks_off()
    right.set(title="MDS is best from here on", xlabel="Target ÷ segment")
    left.legend(
        handles=[Patch(color=colour(m), label=f"{initials[m]}: {m}") for m in methods],
        loc="upper center",
        bbox_to_anchor=(0.5, -0.09),
        ncols=len(methods),
    )
    figure.suptitle(title)
    figure.supxlabel("?: another method wins in over 5% of resamples of the families. Bars: 95% intervals.", color=GREY)
    return figure


def difficulty(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.4)
    names = {
        "hindsight": "In hindsight: |last score − truth|",
        "last_step": "In advance: |last score − the one before|",
    }
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (measure, name) in zip(panels, names.items(), strict=True):
        rows = table[table["measure"] == measure]
        bands = rows.drop_duplicates("from")
        _lines(axes, rows.assign(x=np.searchsorted(bands["from"], rows["from"])), "x")
        labels = [f"{low:g} to\n{high:g}" for low, high in zip(bands["from"], bands["to"], strict=True)]
        axes.set_xticks(range(len(bands)), labels, size=6.5)
        axes.set(xlabel=name, yscale="log")
    panels[0].set_ylabel("Mean absolute error")
    figure.suptitle(title)
    figure.supxlabel(BANDS, color=GREY)
    return figure


def ranking(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.2)
    names = {"rank_correlation": "Rank correlation (higher is better)", "top1_regret": "Top-1 regret (lower is better)"}
    for axes, (measure, name) in zip(figure.subplots(1, 2), names.items(), strict=True):
        _lines(axes, table[table["measure"] == measure], "segment")
        size_axis(axes, table["segment"])
        axes.set(xlabel=SEGMENT, ylabel=name)
    figure.suptitle(title)
    figure.supxlabel(BANDS, color=GREY)
    return figure


def _lines(axes: Axes, table: pd.DataFrame, x: str) -> None:
    colours = {method: colour(method, place) for place, method in enumerate(table["method"].unique())}
    banded_lines(axes, table, x, "method", colours)
    axes.legend(handles=line_key(colours))
