from curvecast.files import read_table, write_table
from curvecast.fitting.models import model_named
from curvecast.sources.lcdb import thesis_curves
from curvecast.training.starts import starts_by_fold


def main(means: str, model: str, starts: str) -> None:
    write_table(starts_by_fold(thesis_curves(read_table(means)), model_named(model)), starts)
