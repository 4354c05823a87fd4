import pandas as pd

from curvecast.files import read_table, write_table
from curvecast.sources.measuring.plan import Fit


def main(table: str, *batches: str) -> None:
    write_table(pd.concat(map(read_table, batches)).sort_values(list(Fit._fields)), table)
