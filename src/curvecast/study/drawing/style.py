"""The names, colours and axes that the study's figures share."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from curvecast.display.style import GREY, PALETTE, size_label

SEGMENT = "Segment (largest size seen)"
FAVOURS = "Below 0 favours the first method, above 0 the second"
METRIC_NAMES = {"risk": "Risk", "binary_error": "Binary error", "absolute_error": "Absolute error"}
_FIXED = {"MDS": 0, "MMF": 1, "Last": 2, "Learned": 3, "MDS vs MMF": 3, "MDS vs Last": 4, "MMF vs Last": 5}


def colour(subject: str, position: int = 0) -> str:
    """A method or a comparison has one colour in every figure."""
    return PALETTE[_FIXED.get(subject, position % len(PALETTE))]


def size_axis(axes: Axes, sizes: Iterable[float], most: int = 6) -> None:
    """A logarithmic x axis, with ticks at some of the sizes."""
    ticks = sorted(set(sizes))
    ticks = ticks[:: max(1, -(-len(ticks) // most))]
    axes.set_xscale("log")
    axes.set_xticks(ticks, map(size_label, ticks))
    axes.minorticks_off()


def zero_line(axes: Axes) -> None:
    axes.axhline(0, color=GREY, linewidth=0.6, zorder=0)
