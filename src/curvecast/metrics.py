"""What scores measure."""

from dataclasses import dataclass
from math import inf, isfinite
from typing import Literal, TypeVar

import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.exceptions import CurvecastError

Better = Literal["higher", "lower"]
Scores = TypeVar("Scores", float, Array, pd.Series)


@dataclass(frozen=True)
class Metric:
    """What the scores measure. Give one as `metric=` for a metric that curvecast does not know.

    Inside curvecast higher is always better. A metric with two ends lies in [0, 1] there; one that has only a best
    value, as a loss has, in (-inf, 0]; and any other keeps its unit.

    Parameters
    ----------
    name : str
        As sentences and axes show it.
    better : {"higher", "lower"}
    low, high : float
        Its range, in the user's numbers. By default it has none.
    whole : float, optional
        The number that stands for 100%: 1 for fractions, 100 for percentages, None where there is no such thing.
    negated : bool
        The numbers are minus the metric, as with scikit-learn's ``neg_`` scorers. Sentences and plots show the metric.

    Examples
    --------
    >>> from curvecast import Metric
    >>> Metric("penalty", better="lower", low=0, high=20).from_user(5.0)
    0.75
    """

    name: str
    better: Better = "higher"
    low: float = -inf
    high: float = inf
    whole: float | None = None
    negated: bool = False

    def __post_init__(self) -> None:
        if self.better not in ("higher", "lower") or not self.low < self.high:
            raise CurvecastError("A metric needs `better` to be higher or lower, and `low` to be below `high`.")

    @property
    def best(self) -> float:
        return self.high if self.better == "higher" else self.low

    @property
    def worst(self) -> float:
        return self.low if self.better == "higher" else self.high

    @property
    def bounded(self) -> bool:
        """At both ends."""
        return isfinite(self.low) and isfinite(self.high)

    @property
    def open_ended(self) -> bool:
        """It has no best value."""
        return not isfinite(self.best)

    @property
    def offset(self) -> float:
        return self.worst if self.bounded else 0.0 if self.open_ended else self.best

    @property
    def factor(self) -> float:
        return self.best - self.worst if self.bounded else 1.0 if self.better == "higher" else -1.0

    @property
    def range(self) -> tuple[float, float]:
        """The worst and the best score, on curvecast's scale."""
        return self.from_user(self.worst) + 0.0, self.from_user(self.best) + 0.0

    def to_user(self, scores: Scores) -> Scores:
        return self.offset + self.factor * scores

    def from_user(self, values: Scores) -> Scores:
        return (values - self.offset) / self.factor

    def as_spoken(self, values: Scores) -> Scores:
        """From the user's numbers: an RMSE is positive, whatever its sign in the file."""
        return 0.0 - values if self.negated else values


def share_of(name: str) -> Metric:
    """A metric from 0 to 1, such as accuracy."""
    return Metric(name, "higher", 0.0, 1.0, whole=1.0)


ACCURACY = share_of("accuracy")
