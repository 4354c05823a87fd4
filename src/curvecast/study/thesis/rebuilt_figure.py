"""Rebuilt HIGGS curves laid over LCDB's."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, PALETTE, page
from curvecast.study.drawing.style import learner_name, size_axis
from curvecast.study.terms import in_figure_order

COLUMNS = 4


def overlay(table: pd.DataFrame, title: str) -> Figure:
    learners = in_figure_order(table["learner"])
    rows = -(-len(learners) // COLUMNS)
    figure = page(1.4 + 1.3 * rows)
    panels = figure.subplots(rows, min(COLUMNS, len(learners)), sharey=True, squeeze=False).ravel()
    for axes, learner in zip(panels, learners, strict=False):
        curve = table[table["learner"] == learner]
        x, y, margin = curve["size"], curve["rebuilt"], 2 * curve["rebuilt_stderr"]
        axes.plot(x, curve["lcdb"], "--", color="black", linewidth=1)
        axes.plot(x, y, color=PALETTE[0])
        axes.fill_between(x, y - margin, y + margin, color=PALETTE[0], alpha=0.2, linewidth=0)
        gap, failed = curve["mean_gap"].iloc[0], curve["failed"].sum()
        notes = [] if pd.isna(gap) else [f"mean gap {gap:.3f}"]
        if failed:
            notes.append(f"{failed} fits failed")
        axes.text(0.04, 0.97, "\n".join(notes), transform=axes.transAxes, va="top", size=6.5, color=GREY)
        axes.set_title(learner_name(learner))
        size_axis(axes, table["size"], most=5)
        axes.set_xlim(table["size"].min() / 1.3, table["size"].max() * 1.3)
    for axes in panels[len(learners) :]:
        axes.set_axis_off()
    figure.suptitle(title)
    figure.supxlabel("Training rows. Solid: rebuilt, ± 2 standard errors. Dashed: LCDB.")
    figure.supylabel("Test accuracy")
    return figure
