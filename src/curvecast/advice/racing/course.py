"""The rounds of a race. They follow from the numbers of rows and splits alone, so that no clock decides them."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

import pandas as pd
from numpy.typing import ArrayLike

STEPS = 5  # in which the splits are added at full size
FIXED_COST = 1000  # a fit's set-up and scoring cost about as much as training on this many rows
DEAREST, DEAREST_FOR_EACH_SPLIT = 0.7, 0.3  # a round on a sample is skipped if its fits cost more, in full fits
TELLING, SMALLEST = 300, 40  # rows: to drop a candidate long before the end; and to learn anything
BALANCED = 0.2  # the second class's share, from which on every row counts


class Round(NamedTuple):
    size: int
    splits: int  # the first so many


@dataclass(frozen=True)
class Course:
    samples: tuple[int, ...]  # the sizes before the full one
    rows: int
    splits: int
    test_rows: float  # of one split, each counted by its worth

    @property
    def rounds(self) -> list[Round]:
        counts = sorted({ceil(self.splits * step / STEPS) for step in range(1, STEPS + 1)})
        return [Round(size, counts[0]) for size in self.samples] + [Round(self.rows, count) for count in counts]

    def caution(self, round: Round) -> float:
        """The share of the risk that is taken after this round: little, where going on costs little."""
        following = next((size for size in self.samples if size > round.size), self.rows)
        return sqrt(following / self.rows)


def sample_sizes(rows: int, splits: int, worth: float) -> tuple[int, ...]:
    sizes = [round(rows / part) for part in (64, 16, 4)]
    dearest = min(DEAREST, DEAREST_FOR_EACH_SPLIT * splits) * (FIXED_COST + rows)
    return tuple(
        size
        for size, least in zip(sizes, (TELLING, TELLING, SMALLEST), strict=True)
        if size * worth >= least and FIXED_COST + size <= dearest
    )


def worth_of_a_row(classes: ArrayLike) -> float:
    """Below 1 where one class has nearly all the rows: it is the others that tell candidates apart."""
    others = 1 - pd.Series(classes).value_counts(normalize=True).max()
    return min(1.0, others / BALANCED) or 1.0
