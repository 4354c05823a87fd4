"""A user's own table of rows, split for measuring."""

from pathlib import Path

from curvecast.measuring.learners import plain_if_possible
from curvecast.measuring.sample import sample_table
from curvecast.reading.rows import read_rows, without_row_numbers


def write_sample(rows: Path, label: str, outer_seeds: int, inner_seeds: int, max_anchor: int, sample: Path) -> None:
    features, labels = read_rows(rows, label)
    features = plain_if_possible(without_row_numbers(features))
    sample_table(features, labels, outer_seeds, inner_seeds, max_anchor).save(sample)
