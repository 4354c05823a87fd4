from pkgutil import resolve_name

import pandas as pd

from curvecast.figures.style import save


def main(draw: str, title: str, table: str, *figures: str) -> None:
    numbers = pd.read_csv(table, keep_default_na=False, na_values=[""])
    save(lambda: resolve_name(f"curvecast.figures.{draw}")(numbers, title), *figures)
