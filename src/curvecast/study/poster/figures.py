"""The poster's tables, and how fit quality relates to the start and to extrapolation."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from curvecast.display.style import GREY, MARKERS, page
from curvecast.methods.models import MODELS
from curvecast.study.drawing.bands import banded_lines, line_key
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import OTHER_COLOURS

WORDS = {"lm": "Levenberg–Marquardt", "newton": "Newton", "kmeans": "K-means", "random": "Random"}
SCOPES = {"poster": "the poster's 58 curves", "lcdb": "all of LCDB"}


def tables(table: pd.DataFrame, title: str) -> Figure:
    figure = page(7.9)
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
        "Columns: the segment's size as a share of the last anchor. In brackets: the poster's value.\n"
        "log2 is −a·ln x + b, and pow4 is a − b·(x + d)^−c.",
        color=GREY,
    )
    return figure


def starts(table: pd.DataFrame, title: str) -> Figure:
    figure = page(4.0)
    table = table.assign(model=table["model"] + ":  " + table["model"].map(_formula))
    panels = figure.subplots(1, 2, sharey=True)
    for axes, measure in zip(panels, ("mean_loss", "wins"), strict=True):
        for place, (start, rows) in enumerate(table[table["measure"] == measure].groupby("start")):
            style = {"color": OTHER_COLOURS[2 * place], "marker": MARKERS[place], "label": f"{WORDS[start]} starts"}
            dot_rows(axes, rows, "model", list(table["model"].unique()), 0.3 * place - 0.15, **style)
    panels[0].set(xscale="log", xlabel="Mean squared error on the segment")
    panels[1].set_xlabel("Segments that it fits better, by 1% or more")
    panels[1].xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[1].legend(loc="upper right")
    figure.suptitle(title)
    figure.supxlabel("Levenberg–Marquardt, without the penalty. Bars: 95% intervals over dataset families.", color=GREY)
    return figure


def _formula(model: str) -> str:
    return MODELS[model].formula.replace("**", "^").replace(" * ", "·").replace("-", "−")


def fit_against_error(table: pd.DataFrame, title: str) -> Figure:
    figure = page(3.6)
    axes, bands = figure.subplots(), table.drop_duplicates("from").sort_values("from")
    names = {"pow4": "The poster's pow4", "all": "All models with three parameters or more"}
    table = table.assign(models=table["models"].map(names), x=bands["from"].searchsorted(table["from"]))
    colours = dict(zip(names.values(), OTHER_COLOURS[::2], strict=False))
    banded_lines(axes, table, "x", "models", colours)
    labels = [f"{low:g} to {high:g}".replace(" to inf", " or more") for low, high in bands[["from", "to"]].to_numpy()]
    axes.set_xticks(range(len(bands)), labels)
    for share, meaning in ((0, "if a better fit always extrapolated better"), (0.5, "if the fit said nothing")):
        axes.axhline(share, color=GREY, linewidth=0.6, linestyle="--")
        axes.text(0, share + 0.01, meaning, color=GREY)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(
        xlabel="How many times smaller the better fit's squared error is", ylabel="The better fit extrapolates worse"
    )
    axes.set_ylim(-0.02, 0.7)
    axes.legend(handles=line_key(colours), loc="upper right")
    figure.suptitle(title)
    figure.supxlabel("Two fits to each segment, from K-means and from random starts. Bands: 95% intervals.", color=GREY)
    return figure
