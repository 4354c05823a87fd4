"""Tables on standard output: for people, for spreadsheets, and for programs."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

import pandas as pd

from curvecast.cli.options import Style
from curvecast.names import printable

MOST_ROWS, MOST_SENTENCES = 60, 6
FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    texts = {}
    for name in table.select_dtypes(exclude="number"):
        safe = {
            text: "'" * printable(text).lstrip().startswith(FORMULA_SIGNS) + printable(text)
            for text in table[name].dropna().unique()
        }
        texts[name] = table[name].map(safe)
    return table.assign(**texts).to_csv(index=False, float_format="%.10g", lineterminator="\n")


def show(
    table: pd.DataFrame, style: Style, formats: Mapping[str, Callable[[Any], str]], sentences: Iterable[str]
) -> None:
    if style == Style.table:
        _for_people(table, formats, sentences)
        return
    table = table.assign(**{name: _six_digits(table[name]) for name in table.select_dtypes(float)})
    sys.stdout.flush()
    sys.stdout.buffer.write(
        (as_csv(table) if style == Style.csv else table.to_json(orient="records", double_precision=15) + "\n").encode()
    )


def _six_digits(values: pd.Series) -> pd.Series:
    """More would only be float32's noise. Whole numbers are sizes, and stay exact."""
    return values.where(values % 1 == 0, values.map("{:.6g}".format).astype(float))


def _for_people(table: pd.DataFrame, formats: Mapping[str, Callable[[Any], str]], sentences: Iterable[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = table.head(MOST_ROWS)
    shown = shown.loc[:, (shown.notna() & (shown != "")).any()]
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in shown:
        drawn.add_column(
            name.replace("_", " "),
            justify="right" if name in formats else "left",
            overflow="fold",
            no_wrap=name in formats,
        )
    for row in shown.to_dict("records"):
        drawn.add_row(
            *(Text("" if pd.isna(value) else formats.get(name, printable)(value)) for name, value in row.items())
        )
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 100)
    console.print(drawn)
    lines = [f"… and {len(table) - MOST_ROWS:,} more rows; --format csv prints them all."] * (len(table) > MOST_ROWS)
    for line in ["", *lines, *islice(sentences, MOST_SENTENCES)]:
        console.print(Text(printable(line)), soft_wrap=not sys.stdout.isatty())


def score_format(typical: float, percent: bool) -> Callable[[float], str]:
    """About three digits that matter, the same on every row."""
    decimals = 1 if percent and typical >= 10 else min(8, max(0, 2 - math.floor(math.log10(typical or 1))))
    return lambda value: f"{value:.{decimals}f}{'%' * percent}"


def size_format(shares: bool) -> Callable[[float], str]:
    return (
        (lambda size: f"{100 * size:,.0f}%")
        if shares
        else (lambda size: f"{size:,.0f}" if size >= 100 else f"{size:.3g}")
    )


def chance(probability: float) -> str:
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"
