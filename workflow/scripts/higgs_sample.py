import joblib

from curvecast.files import atomic
from curvecast.sources.higgs import sample_rows


def main(rows: str, sample: str, *outer_inner_largest: str) -> None:
    with atomic(sample) as scratch:
        joblib.dump(sample_rows(rows, *map(int, outer_inner_largest)), scratch)
