"""From a table to its figure."""

from pathlib import Path

from curvecast._helpers.files import read_table
from curvecast.display.style import save
from curvecast.study.command import study_function


def draw(function: str, title: str, table: Path, pdf: Path, png: Path) -> None:
    """`function` is given the table and the title."""
    save(lambda: study_function(function)(read_table(table), title), pdf, png)
