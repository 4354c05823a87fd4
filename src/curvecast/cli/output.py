"""Tables on standard output: for people, for spreadsheets, and for programs."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from curvecast._helpers.text import printable
from curvecast.cli.options import Style
from curvecast.wording.formats import shown_cells

MOST_ROWS = 60
FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(table: pd.DataFrame) -> str:
    texts = {}
    for name in table.select_dtypes(exclude="number"):
        texts[name] = table[name].map({text: _never_a_formula(text) for text in table[name].dropna().unique()})
    return table.assign(**texts).to_csv(index=False, float_format="%.10g", lineterminator="\n")


def _never_a_formula(cell: object) -> str:
    """Text that a spreadsheet would run gets an apostrophe in front."""
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text


def show(
    table: pd.DataFrame,
    style: Style,
    formats: Mapping[str, Callable[[Any], str]],
    sentences: Iterable[str],
    reading: str = "",
) -> None:
    """`reading` says how the input was read. With data for programs, it goes to standard error."""
    if reading:
        print(
            reading,
            end="\n\n" if style == Style.table else "\n",
            file=sys.stdout if style == Style.table else sys.stderr,
        )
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

    shown = shown_cells(table.head(MOST_ROWS), formats)
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in shown:
        drawn.add_column(
            name.replace("_", " "),
            justify="right" if name in formats else "left",
            overflow="fold",
            no_wrap=name in formats,
        )
    for row in shown.to_numpy():
        drawn.add_row(*map(Text, row))
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 100)
    console.print(drawn)
    lines = [""]
    if len(table) > MOST_ROWS:
        lines.append(f"… and {len(table) - MOST_ROWS:,} more rows; --format csv prints them all.")
    for line in [*lines, *sentences]:
        console.print(Text(printable(line)), soft_wrap=not sys.stdout.isatty())
