"""The methods' errors by field."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from curvecast.display.style import GREY, MARKERS, page
from curvecast.study.drawing.intervals import dot_rows
from curvecast.study.drawing.style import colour, method_name
from curvecast.study.terms import VIEWS

TICKS = (0.25, 1, 4, 16)


def by_field(table: pd.DataFrame, title: str) -> Figure:
    figure = page(4.2)
    errors = table[(table["measure"] == "error") & (table["level"] != "source") & (table["method"] != "Last")]
    errors = errors.assign(label=errors["name"] + " (" + errors["sources"].astype(str) + ")")
    labels, methods = list(errors["label"].unique()), list(errors["method"].unique())
    panels = figure.subplots(1, len(VIEWS), sharex=True, sharey=True)
    for axes, (view, shown) in zip(panels, VIEWS.items(), strict=True):
        for place, method in enumerate(methods):
            style = {"color": colour(method, place + 1), "marker": MARKERS[place % len(MARKERS)]}
            rows = errors[(errors["view"] == view) & (errors["method"] == method)]
            dot_rows(
                axes,
                rows,
                "label",
                labels,
                0.7 * ((place + 0.5) / len(methods) - 0.5),
                label=method_name(method),
                **style,
            )
        axes.axvline(1, color=colour("Last"), linewidth=0.9, label="Last")
        axes.set(title=shown, xscale="log", xlabel="Error, as a share of Last's")
        axes.set_xticks(TICKS, map("{:g}".format, TICKS))
        axes.xaxis.set_minor_locator(NullLocator())
    panels[0].set_ylabel("Field (sources)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    figure.suptitle(title)
    figure.supxlabel("A refusal scores as Last. Bars: 95% bootstrap intervals over sources.", color=GREY)
    return figure
