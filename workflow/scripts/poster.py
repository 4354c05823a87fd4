import pandas as pd

from curvecast.files import write_table
from curvecast.sources.lcdb import lcdb_curves
from curvecast.training.poster import poster_fits


def main(means: str, scope: str, model: str, fits: str) -> None:
    write_table(poster_fits(lcdb_curves(pd.read_parquet(means), score="valid"), scope, model), fits)
