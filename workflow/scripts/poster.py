from curvecast.files import read_table, write_table
from curvecast.sources.lcdb import lcdb_curves
from curvecast.training.poster import poster_fits


def main(means: str, scope: str, model: str, fits: str) -> None:
    write_table(poster_fits(lcdb_curves(read_table(means), score="valid"), scope, model), fits)
