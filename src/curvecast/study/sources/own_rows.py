"""A user's own table of rows, split for measuring."""

from itertools import product
from pathlib import Path

import joblib
import pandas as pd

from curvecast._helpers.console import say
from curvecast.measuring.preparation import plain_if_possible
from curvecast.measuring.sample import Sample, digest_of, sample_table
from curvecast.measuring.splits import Splitter
from curvecast.measuring.table import read_table


def write_sample(rows: Path, label: str, outer_seeds: int, inner_seeds: int, max_anchor: int, sample: Path) -> None:
    """By LCDB's protocol; or as `measure` splits them, if something ties rows together."""
    table = read_table(rows, label, classes=True)
    say(f"{rows.name}: {table.reading}")
    features, labels = plain_if_possible(table.features), table.labels
    if not table.ties.any:
        sample_table(features, labels, outer_seeds, inner_seeds, max_anchor).save(sample)
        return
    seeds = list(product(range(outer_seeds), range(inner_seeds)))
    splits = Splitter(table.ties, pd.factorize(labels)[0], seed=0).draw(len(seeds))
    digest = joblib.hash((digest_of(features, labels), splits, seeds))
    Sample(features, labels, dict(zip(seeds, splits, strict=True)), digest).save(sample)
