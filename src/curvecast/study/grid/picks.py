"""The thesis's binary error of a pick between two learners."""

import numpy as np

from curvecast._helpers.arrays import Array

TIE = 0.5


def break_ties(picks: Array, last_picks: Array) -> Array:
    return np.where(picks == TIE, last_picks, picks)


def binary_error(picks: Array, true_picks: Array, last_picks: Array, ties: str = "last") -> Array:
    """A predicted tie falls back to Last's pick. So does a true tie, unless `ties` is `neutral`: then it is free."""
    error = np.abs(break_ties(picks, last_picks) - break_ties(true_picks, last_picks))
    return error * (true_picks != TIE) if ties == "neutral" else error
