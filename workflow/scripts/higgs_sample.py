from curvecast.sources.higgs import sample_rows


def main(rows: str, sample: str, *outer_inner_largest: str) -> None:
    sample_rows(rows, *map(int, outer_inner_largest)).save(sample)
