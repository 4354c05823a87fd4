"""Errors as lines along the segment: figures 6.2 and A.7 to A.11."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, MARKERS, page
from curvecast.study.drawing.bands import banded_lines, line_key
from curvecast.study.drawing.style import (
    FAVOURS,
    METRIC_NAMES,
    OTHER_COLOURS,
    SEGMENT,
    colour,
    learner_name,
    size_axis,
    zero_line,
)
from curvecast.study.terms import COMPARISONS, THESIS_METHODS, in_figure_order


def bands(table: pd.DataFrame, title: str) -> Figure:
    figure = page(5.2)
    for row, subjects in zip(figure.subplots(2, 3), (THESIS_METHODS, COMPARISONS), strict=True):
        colours = {subject: colour(subject) for subject in subjects}
        for axes, (metric, name) in zip(row, METRIC_NAMES.items(), strict=True):
            rows = table[table["subject"].isin(subjects) & (table["metric"] == metric)]
            quartiles = ("lower_quartile", "median", "upper_quartile")
            banded_lines(
                axes, rows, "segment", "subject", colours, quartiles, linestyle=":", linewidth=1, markersize=1.5
            )
            for key in line_key(colours):
                means = rows[rows["subject"] == key.get_label()]
                axes.plot(means["segment"], means["mean"], color=key.get_color(), marker=key.get_marker(), markersize=3)
            size_axis(axes, table["segment"])
            axes.set(xlabel=SEGMENT, ylabel=name if subjects == THESIS_METHODS else f"Difference in {name.lower()}")
            if subjects == COMPARISONS:
                zero_line(axes)
        legend = row[1].legend(handles=line_key(colours), loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
        legend.set_in_layout(False)
        row[1].set_title(" ", pad=10)  # room for the legend
    figure.suptitle(title)
    figure.supxlabel(f"Solid: mean. Dotted: median. Band: quartiles. {FAVOURS}.", color=GREY)
    return figure


def learners(table: pd.DataFrame, title: str) -> Figure:
    figure = page(4.8)
    names = in_figure_order(table["learner"])
    panels = figure.subplots(2, 3, sharey="row")
    for axes, subject in zip(panels.flat, (*THESIS_METHODS, *COMPARISONS), strict=True):
        for name, ink, marker in zip(names, OTHER_COLOURS, MARKERS, strict=False):
            rows = table[(table["subject"] == subject) & (table["learner"] == name)]
            axes.plot(
                rows["segment"],
                rows["value"],
                color=ink,
                marker=marker,
                markersize=2.5,
                linewidth=1,
                label=learner_name(name),
            )
        size_axis(axes, table["segment"])
        axes.set(title=subject, xlabel=SEGMENT)
        if subject in COMPARISONS:
            zero_line(axes)
    for axes, limits in zip(panels[:, 0], table.attrs["limits"], strict=True):
        axes.set_ylim(limits)
    panels[0, 0].set_ylabel("Mean absolute error")
    panels[1, 0].set_ylabel("Difference in absolute error")
    panels[0, 1].legend(fontsize=6.5)
    figure.suptitle(title)
    figure.supxlabel(f"{FAVOURS}.", color=GREY)
    return figure
