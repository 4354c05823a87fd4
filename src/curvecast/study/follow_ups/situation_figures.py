"""Figures of which method wins where."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from curvecast.display.style import GREY, MARKERS, page
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import SEGMENT, colour, size_axis
from curvecast.study.terms import in_figure_order

BANDS = "Bands are 95% bootstrap intervals over dataset families."


def by_learner(table: pd.DataFrame, title: str) -> Figure:
    figure = page(4.8)
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(1.7, 1))
    learners, methods = in_figure_order(table["learner"]), list(table["method"].unique())
    cells = table.drop_duplicates(["learner", "ratio"]).set_index(["learner", "ratio"])
    best, share = (cells[name].unstack().loc[learners] for name in ("best", "best_in_share_of_resamples"))
    shades = ListedColormap(list(map(colour, methods)))
    codes = best.map(methods.index, na_action="ignore").astype(float)
    left.pcolormesh(
        range(best.shape[1]),
        range(len(best)),
        codes,
        cmap=shades,
        vmin=0,
        vmax=len(methods) - 1,
        edgecolors="white",
        linewidth=0.3,
    )
    left.plot(*np.nonzero(share.to_numpy() < 0.95)[::-1], ".", color="white", markersize=4)
    left.set_xticks(range(1, best.shape[1], 2), [f"{ratio:.0f}" for ratio in best.columns[1::2]])
    left.set(title="The method with the least absolute error", xlabel="Target ÷ segment", ylabel="Learner")

    never = 2 * best.columns.max()
    changes = table.drop_duplicates("learner").fillna(never)
    changes = changes.assign(
        value=changes["lead_changes_at"], lower=changes["lead_changes_lower"], upper=changes["lead_changes_upper"]
    )
    dot_rows(right, changes, "learner", learners, color=colour("MDS"))
    right.set_xscale("log")
    right.set_xticks([1, 4, 16, 64, never], ["1", "4", "16", "64", "never"])
    right.minorticks_off()
    right.set(title="MDS is best from this ratio on", xlabel="Target ÷ segment")
    left.legend(
        handles=[Patch(color=colour(m), label=m) for m in methods],
        loc="upper center",
        bbox_to_anchor=(0.5, -0.09),
        ncols=len(methods),
    )
    figure.suptitle(title)
    figure.supxlabel(
        "A white dot: another method wins in over 5% of resamples of the families. Bars: 95% intervals.", color=GREY
    )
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
    panels[0].legend()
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
    axes.legend()
    figure.suptitle(title)
    figure.supxlabel(BANDS, color=GREY)
    return figure


def _lines(axes: Axes, table: pd.DataFrame, x: str) -> None:
    for place, (method, rows) in enumerate(table.groupby("method", sort=False)):
        axes.fill_between(rows[x], rows["lower"], rows["upper"], color=colour(method, place), alpha=0.18, linewidth=0)
        axes.plot(
            rows[x], rows["value"], color=colour(method, place), marker=MARKERS[place], markersize=3, label=method
        )
