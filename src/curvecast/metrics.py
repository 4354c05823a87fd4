"""What scores measure."""

from dataclasses import dataclass
from math import inf
from typing import TypeVar

import pandas as pd

from curvecast._helpers.arrays import Array

Scores = TypeVar("Scores", float, Array, pd.Series)


@dataclass(frozen=True)
class Metric:
    """What the scores measure, and how a user's numbers map to curvecast's.

    Inside curvecast higher is always better: a bounded score lies in [0, 1], and a loss is negated into (-inf, 0].

    Parameters
    ----------
    name : str
        As sentences and axes show it.
    bounded : bool
        Whether there is a worst score, as for an accuracy and not for a loss.
    offset, factor : float
        The user's number is ``offset + factor * score``.

    Examples
    --------
    >>> from curvecast import Metric
    >>> Metric("error in percent", offset=100, factor=-100).from_user(25.0)
    0.75
    """

    name: str = "accuracy"
    bounded: bool = True
    offset: float = 0.0
    factor: float = 1.0

    @property
    def range(self) -> tuple[float, float]:
        """The worst and the best score, on curvecast's scale."""
        return (0.0, 1.0) if self.bounded else (-inf, 0.0)

    def to_user(self, scores: Scores) -> Scores:
        return self.offset + self.factor * scores

    def from_user(self, values: Scores) -> Scores:
        return (values - self.offset) / self.factor
