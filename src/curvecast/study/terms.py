"""The thesis's vocabulary, which settings, rules and figures share."""

from collections.abc import Iterable

from curvecast.lcdb_learners import LEARNERS

THESIS_METHODS = ("MDS", "MMF", "Last")
COMPARISONS = ("MDS vs MMF", "MDS vs Last", "MMF vs Last")
METRICS = ("risk", "binary_error", "absolute_error")
FOLDS = 5  # of LCDB's dataset families
PREDICTION_KEYS = ["learner", "dataset", "segment", "target"]


def anchors_up_to(largest: float) -> list[int]:
    """LCDB's training-set sizes: 16, 23, 32, 45, 64, …"""
    return [anchor for step in range(80) if (anchor := round(2 ** (4 + step / 2))) <= largest]


def in_figure_order(learners: Iterable[str]) -> list[str]:
    """LCDB's learners as the thesis lists them, then any others by name."""
    names = set(learners)
    return [name for name in LEARNERS if name in names] + sorted(names - set(LEARNERS))
