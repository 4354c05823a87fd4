"""Errors as lines along the segment: figures 6.2 and A.7 to A.11."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, MARKERS, PALETTE, page
from curvecast.study.drawing.style import FAVOURS, METRIC_NAMES, SEGMENT, colour, size_axis, zero_line
from curvecast.study.terms import COMPARISONS, THESIS_METHODS, in_figure_order


def bands(table: pd.DataFrame, title: str) -> Figure:
    figure = page(5.0)
    for row, subjects in zip(figure.subplots(2, 3), (THESIS_METHODS, COMPARISONS), strict=True):
        for axes, (metric, name) in zip(row, METRIC_NAMES.items(), strict=True):
            for subject in subjects:
                rows = table[(table["subject"] == subject) & (table["metric"] == metric)]
                x, ink = rows["segment"], colour(subject)
                axes.fill_between(x, rows["lower_quartile"], rows["upper_quartile"], color=ink, alpha=0.15, linewidth=0)
                axes.plot(x, rows["median"], ":", color=ink, linewidth=1)
                axes.plot(x, rows["mean"], color=ink, linewidth=1.8, label=subject)
            size_axis(axes, table["segment"])
            axes.set(xlabel=SEGMENT, ylabel=name if subjects == THESIS_METHODS else f"Difference in {name.lower()}")
            if subjects == COMPARISONS:
                zero_line(axes)
        row[1].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3).set_in_layout(False)
        row[1].set_title(" ", pad=10)  # room for the legend
    figure.suptitle(title)
    figure.supxlabel(f"Thick: mean. Dotted: median. Band: quartiles. {FAVOURS}.", color=GREY)
    return figure


def learners(table: pd.DataFrame, title: str) -> Figure:
    figure = page(4.8)
    names = in_figure_order(table["learner"])
    panels = figure.subplots(2, 3, sharey="row")
    for axes, subject in zip(panels.flat, (*THESIS_METHODS, *COMPARISONS), strict=True):
        for name, ink, marker in zip(names, PALETTE, MARKERS, strict=False):
            rows = table[(table["subject"] == subject) & (table["learner"] == name)]
            axes.plot(rows["segment"], rows["value"], color=ink, marker=marker, markersize=2.5, linewidth=1, label=name)
        size_axis(axes, table["segment"])
        axes.set(title=subject, xlabel=SEGMENT)
        if subject in COMPARISONS:
            zero_line(axes)
    panels[0, 0].set_ylabel("Mean absolute error")
    panels[1, 0].set_ylabel("Difference in absolute error")
    panels[0, 1].legend(title="Learner")
    figure.suptitle(title)
    figure.supxlabel(f"{FAVOURS}.", color=GREY)
    return figure
