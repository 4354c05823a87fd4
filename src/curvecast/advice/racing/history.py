"""What a race has seen. Scores are a scorer's, so higher is better."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.advice.racing.course import Round


class Trial(NamedTuple):
    candidate: int
    size: int
    split: int


class Outcome(NamedTuple):
    test: float = np.nan
    train: float = np.nan
    seconds: float = 0.0
    failure: str = ""  # why the fit failed. A fit that works may still have no score.
    outgrown: bool = False  # it failed for want of time or memory, so more rows will not help


Observe = Callable[[list[Trial]], Mapping[Trial, Outcome]]  # may leave out what the budget cut short


class History(dict[Trial, Outcome]):
    def missing(self, candidates: Iterable[int], round: Round) -> list[Trial]:
        return [trial for candidate in candidates for trial in trials_of(candidate, round) if trial not in self]

    def outcomes(self, candidate: int, round: Round) -> list[Outcome]:
        return [self[trial] for trial in trials_of(candidate, round)]

    def scores(self, candidates: Sequence[int], round: Round) -> Array:
        """`[candidate, split]`, with NaN for any score that is not finite."""
        scores = np.array([[outcome.test for outcome in self.outcomes(one, round)] for one in candidates])
        return np.where(np.isfinite(scores), scores, np.nan)

    def table(self) -> pd.DataFrame:
        rows = [(*trial, *outcome) for trial, outcome in self.items()]
        return pd.DataFrame(rows, columns=[*Trial._fields, *Outcome._fields]).replace([np.inf, -np.inf], np.nan)


def trials_of(candidate: int, round: Round) -> list[Trial]:
    return [Trial(candidate, round.size, split) for split in range(round.splits)]


def luck_of_first_splits(scores: Array) -> Array:
    """From one candidate's scores: how much easier the first 0, 1, 2 … splits are than all of them."""
    means = pd.Series(scores).expanding().mean()
    return np.nan_to_num(np.concatenate([[0], means - means.iloc[-1]]))
