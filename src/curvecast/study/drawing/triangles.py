"""Triangular heatmaps, segment down and target across: figure 6.3 and its kin."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from curvecast.display.style import GREY, WIDTH, size_label
from curvecast.study.drawing.style import METRIC_NAMES, SEGMENT, method_name

DIFFERENCE_LIMITS = {"risk": 0.01, "binary_error": 0.1, "absolute_error": 0.1}
METHOD_LIMITS = {"risk": 0.02, "binary_error": 0.3, "absolute_error": 0.15}
MOST_TICKS = 16
# Inches. Placing the panels by hand saves a layout pass over 300 tick labels, a tenth of the main job's time.
LEFT, RIGHT, TOP, BOTTOM, GAP, ROW_GAP = 0.62, 0.12, 0.55, 1.42, 0.42, 0.44
TITLE_LINE = 0.16


def triangles(table: pd.DataFrame, title: str) -> Figure:
    """A row for each comparison or method, and a column for each metric. `established` false is dotted."""
    kind = table.columns[0]
    subjects = table[kind].unique()
    segments, targets = np.unique(table["segment"]), np.unique(table["target"])
    side = (WIDTH - LEFT - RIGHT - 2 * GAP) / 3
    top = TOP + TITLE_LINE * title.count("\n")
    height = top + BOTTOM + len(subjects) * (side + ROW_GAP) - ROW_GAP
    figure = Figure(figsize=(WIDTH, height))
    figure.suptitle(title, y=1 - 0.1 / height)
    key = "Each square is a mean over datasets, and then over learners or pairs. × has no value."
    if "established" in table:
        key += " • The 95% interval includes zero."
    figure.text(0.5, 0.08 / height, key, ha="center", color=GREY, size=7)

    def place(column: int, top: float, tall: float) -> Axes:
        left = LEFT + column * (side + GAP)
        return figure.add_axes((left / WIDTH, 1 - (top + tall) / height, side / WIDTH, tall / height))

    for column, (metric, name) in enumerate(METRIC_NAMES.items()):
        colours = _colours(kind, metric)
        for row, subject in enumerate(subjects):
            axes = place(column, top + row * (side + ROW_GAP), side)
            cells = table[(table[kind] == subject) & (table["metric"] == metric)]
            _panel(axes, cells, segments, targets, colours)
            _name_panel(axes, subject, colours)
            if row == 0:
                axes.set_title(name, y=1)
            if row == len(subjects) - 1:
                axes.set_xlabel("Target (training rows)")
            if column == 0:
                axes.set_ylabel(SEGMENT)
        low, high = colours.get_clim()
        bar = figure.colorbar(
            colours,
            cax=place(column, height - 0.75, 0.09),
            orientation="horizontal",
            extend="both" if kind == "comparison" else "max",
            ticks=[low, (low + high) / 2, high],
            format="{x:g}",
        )
        bar.solids.set_rasterized(False)
        bar.solids.set_edgecolor("face")
        bar.set_label(f"{name}: A − B, for A vs B" if kind == "comparison" else name)
    return figure


def _colours(kind: str, metric: str) -> ScalarMappable:
    if kind == "comparison":
        return ScalarMappable(Normalize(-DIFFERENCE_LIMITS[metric], DIFFERENCE_LIMITS[metric]), "RdBu_r")
    return ScalarMappable(Normalize(0, METHOD_LIMITS[metric]), "RdYlBu_r")


def _panel(axes: Axes, cells: pd.DataFrame, segments: np.ndarray, targets: np.ndarray, colours: ScalarMappable) -> None:
    row, column = np.searchsorted(segments, cells["segment"]), np.searchsorted(targets, cells["target"])
    grid = np.full((len(segments), len(targets)), np.nan)
    grid[row, column] = cells["value"]
    edges = np.arange(len(targets) + 1) - 0.5, np.arange(len(segments) + 1) - 0.5
    axes.pcolormesh(*edges, grid, cmap=colours.cmap, norm=colours.norm)
    missing_row, missing_column = np.nonzero(np.isnan(grid) & (targets > segments[:, None]))
    marks = {"markersize": 60 / max(len(targets), MOST_TICKS), "markeredgewidth": 0.5}
    axes.plot(missing_column, missing_row, "x", color=GREY, **marks)
    if "established" in cells:
        unsure = ~cells["established"].to_numpy(bool)
        axes.plot(column[unsure], row[unsure], ".", color="black", markersize=2)
    step = -(-len(targets) // MOST_TICKS)
    axes.set_xticks(range(0, len(targets), step), map(size_label, targets[::step]), rotation=90, size=6.5)
    axes.set_yticks(range(0, len(segments), step), map(size_label, segments[::step]), size=6.5)
    axes.xaxis.set_label_coords(0.5, -0.17)  # or each drawing measures every tick label, to place these
    axes.yaxis.set_label_coords(-0.17, 0.5)
    axes.set(xlim=edges[0][[0, -1]], ylim=edges[1][[-1, 0]])


def _name_panel(axes: Axes, subject: str, colours: ScalarMappable) -> None:
    """In the empty corner: what is shown, and which colour favours which method."""
    corner = {"transform": axes.transAxes, "x": 0.03}
    methods = subject.split(" vs ")
    axes.text(y=0.2 if len(methods) == 2 else 0.04, s=method_name(subject), weight="bold", size=7.5, **corner)
    if len(methods) == 2:
        for method, word, shade, y in zip(methods, ("blue", "red"), (0.05, 0.95), (0.115, 0.035), strict=True):
            axes.text(y=y, s=f"{word}: {method} is better", color=colours.cmap(shade), size=7, **corner)
