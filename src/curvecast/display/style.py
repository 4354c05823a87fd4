"""The look that all figures share. Sizes are those on paper."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from curvecast._helpers.files import PathLike, atomic

WIDTH = 7.2  # inches: the text width of an A4 page with narrow margins
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "xtick.major.size": 2,
    "ytick.major.size": 2,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "xtick.major.pad": 1.5,
    "ytick.major.pad": 1.5,
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "figure.titlesize": 9.5,
    "figure.labelsize": 8,
    "lines.linewidth": 1.3,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
}

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = "os^DvPX"
GREY = "#777777"


def page(height: float, width: float = WIDTH) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def size_label(size: float) -> str:
    """16, 4096, 11.6k, 2.2M, 30B: short enough for a tick."""
    for multiple, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if size >= max(10_000, 0.9995 * multiple):
            return f"{size / multiple:.3g}{letter}"
    return f"{size:.4g}"


def save(draw: Callable[[], Figure], *paths: PathLike, description: str | None = None) -> None:
    """Draw in the shared style, and write each path in the format of its suffix. Files carry no date."""
    metadata = {
        "pdf": {"CreationDate": None, "Subject": description},
        "png": {"Description": description},
        "svg": {"Date": None},
    }
    with mpl.rc_context(STYLE):
        figure = draw()
        for path in map(Path, paths):
            kind = path.suffix[1:].lower()
            with atomic(path) as scratch:
                figure.savefig(scratch, format=kind, metadata=metadata[kind])
            figure.set_layout_engine("none")  # the layout is found once


def as_svg(draw: Callable[[], Figure], style: dict[Any, Any]) -> bytes:
    """In the shared style, with these changes. The same figure gives the same bytes."""
    with mpl.rc_context(STYLE | style | {"svg.hashsalt": "curvecast"}), BytesIO() as file:
        draw().savefig(file, format="svg", metadata={"Date": None})
        return file.getvalue()
