"""What `--plot` draws, sized for a slide."""

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from curvecast._helpers.text import printable
from curvecast.display.labels import shortened
from curvecast.display.scene import Scene
from curvecast.display.style import GREY, PALETTE, page

MOST_DATASETS = 4
USUAL_NAME, LETTER = 12, 0.1  # letters that a legend has room for; inches for each further one
BESIDE = {"loc": "center left", "bbox_to_anchor": (1, 0.5)}
SLIDE = {
    "font.size": 13,
    "axes.titlesize": 14,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "legend.fontsize": 12,
    "figure.titlesize": 17,
    "text.parse_math": False,
}


def forecasts(scene: Scene, title: str) -> Figure:
    """The first learners of each dataset. It says so if there are more curves."""
    mpl.rcParams.update(SLIDE)  # `save` restores them
    parts = list({rows["dataset"].iloc[0]: rows for rows in reversed(scene.panels())}.values())[::-1]
    columns, letters = min(2, len(parts)), max(len(shortened(name)) for rows in parts for name in rows["learner"])
    for_long_names = columns * LETTER * max(0, letters - USUAL_NAME)
    figure = page(5.6 if len(parts) < 3 else 8.5, width=(10 if columns == 1 else 13) + for_long_names)
    panels = figure.subplots(2 if len(parts) > 2 else 1, columns, squeeze=False).ravel()
    for axes, rows in zip(panels, parts, strict=False):
        scene.draw(axes, rows, **BESIDE)
    for axes in panels[len(parts) :]:
        axes.set_axis_off()
    drawn, total = sum(rows["learner"].nunique() for rows in parts), len(scene.words.curves)
    figure.suptitle(title)
    figure.supxlabel(
        scene.note + (f"\nShown: {drawn} of {total:,} curves." if drawn < total else ""), color=GREY, size=11
    )
    return figure


def errors_by_method(table: pd.DataFrame, metric: str) -> Figure:
    mpl.rcParams.update(SLIDE)
    figure, table = page(5.6, width=10), table.dropna(subset="mean_error")[::-1]
    axes = figure.subplots()
    axes.bar_label(axes.barh(table["method"], table["mean_error"], color=PALETTE[0]), fmt="{:.2g}", padding=4)
    axes.set(xlabel=f"Mean absolute error in {printable(metric)}", ylabel="Method")
    figure.suptitle("How close each method came to the curves' last points")
    return figure
