"""The poster's tables, and how fit quality relates to the start and to extrapolation."""

import pandas as pd
from matplotlib.figure import Figure

from curvecast.display.style import GREY, PALETTE, page

WORDS = {"lm": "Levenberg–Marquardt", "newton": "Newton", "kmeans": "K-means", "random": "Random"}
SCOPES = {"poster": "the poster's 58 curves", "lcdb": "all of LCDB"}
FIT_ERROR = "Mean squared error on the segment"


def tables(table: pd.DataFrame, title: str) -> Figure:
    figure = page(7.6)
    published = table["published"].map(" ({:.2f})".format, na_action="ignore").fillna("")
    table = table.assign(text=table["share"].map("{:.2f}".format) + published)
    groups = table.groupby(["scope", "start"], sort=False)
    for axes, ((scope, start), rows) in zip(figure.subplots(len(groups)), groups, strict=True):
        grid = rows.pivot(index=["model", "optimiser", "objective"], columns="bucket", values="text")
        cells = [
            [model, WORDS[optimiser], objective, *texts] for (model, optimiser, objective), texts in grid.iterrows()
        ]
        header = ["Model", "Optimiser", "Objective", *(bucket.replace("-", " to ") for bucket in grid.columns)]
        widths = [0.08, 0.22, 0.12, *[0.58 / grid.shape[1]] * grid.shape[1]]
        drawn = axes.table(cells, colLabels=header, colWidths=widths, cellLoc="left", colLoc="left", bbox=(0, 0, 1, 1))
        drawn.auto_set_font_size(False)
        for (row, _), cell in drawn.get_celld().items():
            cell.set(
                linewidth=0, fontsize=7.5, facecolor="#DDDDDD" if row == 0 else "#F4F4F4" if row % 2 == 0 else "white"
            )
        axes.set_axis_off()
        axes.set_title(f"{WORDS[start]} starts, {SCOPES[scope]}", loc="left")
    figure.suptitle(title)
    figure.supxlabel(
        "Columns: the segment's size as a share of the last anchor. In brackets: the poster's value.", color=GREY
    )
    return figure


def fit_quality(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.1)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (model, of_model) in zip(panels, table.groupby("model"), strict=True):
        for (optimiser, start), rows in of_model.groupby(["optimiser", "start"]):
            style = {"color": PALETTE[1 if start == "random" else 0], "linestyle": "-" if optimiser == "lm" else "--"}
            width = 1.1 if start == "random" else 2.4  # equal fits then show as a line within a line
            axes.plot(
                rows["fit_error"], rows["share"], linewidth=width, label=f"{WORDS[start]}, {WORDS[optimiser]}", **style
            )
        axes.set(title=model, xscale="log", xlabel=FIT_ERROR)
    panels[0].set_ylabel("Share of fits at least this good")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, columnspacing=1)
    figure.suptitle(title)
    return figure


def fit_against_error(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.1)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, (model, of_model) in zip(panels, table.groupby("model"), strict=True):
        for ink, (objective, rows) in zip(PALETTE, of_model.groupby("objective"), strict=False):
            axes.fill_between(
                rows["fit_error"], rows["lower_quartile"], rows["upper_quartile"], color=ink, alpha=0.15, linewidth=0
            )
            axes.plot(rows["fit_error"], rows["median"], "o-", color=ink, markersize=3, label=objective)
        axes.set(title=model, xscale="log", yscale="log", xlabel=FIT_ERROR)
    panels[0].set_ylabel("Absolute error at the last anchor")
    panels[0].legend(title="Objective")
    figure.suptitle(title)
    figure.supxlabel("Median and quartiles for each tenth of the fits.", color=GREY)
    return figure
