from curvecast.files import write_table
from curvecast.sources.lcdb import HIGGS, read_splits
from curvecast.sources.splits import mean_over_splits


def main(archive: str, metric: str, means: str, higgs: str) -> None:
    splits = read_splits(archive, metric)
    write_table(mean_over_splits(splits), means)
    write_table(splits[splits["dataset"] == HIGGS], higgs)
