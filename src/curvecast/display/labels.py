"""Axes and legends that hold users' text, which stays text."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from curvecast._helpers.text import printable
from curvecast.curves import SHARE
from curvecast.display.style import size_label
from curvecast.metrics import Metric

LONGEST_NAME = 32


def shortened(name: object, longest: int = LONGEST_NAME) -> str:
    """Names that differ often do so at their ends."""
    text = printable(name)
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"


def label_axes(axes: Axes, metric: Metric, unit: str, span: float) -> None:
    """`span` is the largest size over the smallest."""
    shares, name = unit == SHARE, printable(metric.name) + (" (%)" if metric.whole == 100 else "")
    axes.set_ylabel(name[0].upper() + name[1:] if name.split()[0].islower() else name, parse_math=False)
    axes.set_xscale("log")
    axes.set_xlabel(
        "Share of the full training set" if shares else f"Training data, in {printable(unit)}", parse_math=False
    )
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if span < 60 else (1, 3) if span < 1000 else (1,)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda size, _: f"{100 * size:g}%" if shares else size_label(size)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.grid(linewidth=0.3)


def add_legend(axes: Axes, entries: list[tuple[Artist, str]], **options: object) -> None:
    if entries := [(line, name) for line, name in entries if name]:
        # Labels are set afterwards, since matplotlib would hide one that starts with an underscore.
        drawn = axes.legend([line for line, _ in entries], [" "] * len(entries), frameon=False, **options)
        for text, (_, name) in zip(drawn.get_texts(), entries, strict=True):
            text.set(text=name, parse_math=False)
