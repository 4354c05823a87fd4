"""The names, colours and axes that the study's figures share."""

import re
from collections.abc import Iterable

from matplotlib.axes import Axes

from curvecast.display.style import GREY, PALETTE, size_label
from curvecast.study.terms import LEARNER_NAMES

SEGMENT = "Segment (largest size seen)"
FAVOURS = "Below 0 favours the first method, above 0 the second"
METRIC_NAMES = {"risk": "Risk", "binary_error": "Binary error", "absolute_error": "Absolute error"}
# Paul Tol's muted colours, for lines that are no methods.
OTHER_COLOURS = ("#332288", "#882255", "#999933", "#000000", "#888888")
VERSIONS = {
    "Learned-curve-only": "Learned, curve alone",
    "Learned-name-only": "Learned, curve and name",
    "Learned-rivals-only": "Learned, curve and rivals",
    "Learned-no-name": "Learned, all but the name",
    "full_recipe": "The full recipe",
    "without_distortions": "Without distortions",
    "without_versions_and_windows": "Without other metrics and windows",
    "without_other_fields": "Without other fields' curves",
    "without_synthetic_curves": "Without generated curves",
    "without_pair_loss": "Without the loss on pairs",
    "last1": "Last score",
}
WORDS = {
    "lm": "Levenberg–Marquardt",
    "newton": "Newton",
    "adam": "Adam",
    "kmeans": "K-means starts",
    "random": "random starts",
    "fixed": "fixed start",
    "plain": "no penalty",
    "quadratic": "quadratic weights",
    "uniform": "uniform weights",
}
_FIXED = {"MDS": 0, "MMF": 1, "Last": 2, "Learned": 3, "MDS vs MMF": 3, "MDS vs Last": 4, "MMF vs Last": 5}


def colour(subject: str, position: int = 0) -> str:
    """A method or a comparison has one colour in every figure."""
    return PALETTE[_FIXED.get(subject, position % len(PALETTE))]


def learner_name(learner: str) -> str:
    return LEARNER_NAMES.get(learner, learner)


def method_name(method: str) -> str:
    """`pow3-steps7` is "pow3, 7 steps"."""
    if method in VERSIONS:
        return VERSIONS[method]
    base, *words = method.split("-")
    words = [re.sub(r"^k(\d+)$", r"k = \1", re.sub(r"^steps(\d+)$", r"\1 steps", WORDS.get(w, w))) for w in words]
    return ", ".join([base, *words])


def size_axis(axes: Axes, sizes: Iterable[float], most: int = 6) -> None:
    """A logarithmic x axis, with ticks at some of the sizes."""
    ticks = sorted(set(sizes))
    ticks = ticks[:: max(1, -(-len(ticks) // most))]
    axes.set_xscale("log")
    axes.set_xticks(ticks, map(size_label, ticks))
    axes.minorticks_off()


def zero_line(axes: Axes) -> None:
    axes.axhline(0, color=GREY, linewidth=0.6, zorder=0)
