from pkgutil import resolve_name

from curvecast.figures.style import save
from curvecast.files import read_table


def main(draw: str, title: str, table: str, *figures: str) -> None:
    save(lambda: resolve_name(f"curvecast.figures.{draw}")(read_table(table), title), *figures)
