"""One fit of an estimator, and its scores. It runs in a worker, which is sent only the rows that it needs."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from zlib import crc32

import numpy as np
import sklearn
from sklearn.metrics import get_scorer

from curvecast._helpers.arrays import Array
from curvecast.measuring.fits import Fit
from curvecast.measuring.journal import Record
from curvecast.measuring.learners import fresh_copy
from curvecast.measuring.sample import Sample, rows_of

PARTS = 10  # of the test rows, for the jackknife
UNDEFINED = "the score is undefined on these rows"
TRAINING_ROWS_SCORED = 1000  # where a rough training score will do
Score = Callable[[Array], float]  # of some of the rows


@dataclass(frozen=True)
class Training:
    """From `errors_from` rows on, a fit also gives its test score's sampling error, over `units`.

    A `brief` one scores only some of its training rows, and notes what the scoring took.
    """

    sample: Sample
    estimator: Any
    scoring: Any
    key: str
    is_installed: bool = True
    seed: int = 0
    units: Array | None = None
    errors_from: float = np.inf
    brief: bool = False

    @property
    def code(self) -> object:
        return _fit_and_score, self.estimator

    def task(self, fit: Fit) -> Callable[[], Record]:
        split = self.sample.splits[fit.outer_seed, fit.inner_seed]
        train = split.first(fit.size)
        rows = np.concatenate([train, split.valid, split.test])
        units = self.units[split.test] if self.units is not None and fit.size >= self.errors_from else None
        return partial(
            _fit_and_score,
            self.estimator,
            crc32(repr(tuple(fit)).encode(), self.seed),
            rows_of(self.sample.features, rows),
            self.sample.labels[rows],
            np.cumsum([len(train), len(split.valid)]),
            self.scoring,
            units,
            self.brief,
        )


def _fit_and_score(
    estimator: Any, seed: int, features: Any, labels: Array, ends: Array, scoring: Any, units: Array | None, brief: bool
) -> Record:
    train, valid, test = np.split(np.arange(len(labels)), ends)
    estimator = fresh_copy(estimator)
    unseeded = [
        name for name, value in estimator.get_params().items() if name.endswith("random_state") and value is None
    ]
    if unseeded:
        estimator.set_params(**dict.fromkeys(unseeded, seed))
    with warnings.catch_warnings(action="ignore"):  # LCDB counts a learner that has not converged
        began = time.perf_counter()
        estimator.fit(rows_of(features, train), labels[train])
        seconds = time.perf_counter() - began
        if brief:
            kept = np.concatenate([train[:TRAINING_ROWS_SCORED], test])
            features, labels, valid = rows_of(features, kept), labels[kept], valid[:0]
            train, test = np.split(np.arange(len(kept)), [len(kept) - len(test)])
        with sklearn.config_context(skip_parameter_validation=True):
            score = scorer_of_rows(estimator, features, labels, scoring)
            record = {"seconds": seconds, "test": score(test)}
            if not np.isfinite(record["test"]):
                return {"failure": UNDEFINED}
            record["train"] = _or_nan(score, train)
            if units is not None:
                record["error"] = _jackknife(score, test, units)
            if brief:
                return record | {"scoring_seconds": time.perf_counter() - began - seconds}
            return record | {"valid": _or_nan(score, valid)}


def scorer_of_rows(fitted: Any, features: Any, labels: Array, scoring: Any) -> Score:
    """Each kind of prediction is made once for all the rows: on small sets, the checks cost more than the work."""
    if scoring == "accuracy":
        hits = np.ravel(fitted.predict(features)) == labels
        return lambda rows: float(hits[rows].mean())
    scorer = get_scorer(scoring)
    if not type(scorer).__module__.startswith("sklearn"):  # the user's own may look at the features
        return lambda rows: float(scorer(fitted, rows_of(features, rows), labels[rows]))
    remembered = _Remembered(fitted, features)
    return lambda rows: float(scorer(remembered, rows, labels[rows]))


class _Remembered:
    """Stands in for a fitted estimator, and takes row numbers in place of features."""

    def __init__(self, fitted: Any, features: Any) -> None:
        self.fitted, self.features = fitted, features

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.fitted, name)
        if name not in ("predict", "predict_proba", "decision_function"):
            return found
        answers = np.asarray(found(self.features))

        def answer(rows: Array) -> Array:
            return answers[rows]

        answer.__name__ = name  # by which scikit-learn tells what the answers are
        setattr(self, name, answer)
        return answer


def _or_nan(score: Score, rows: Array) -> float:
    """A few rows may lack a class."""
    try:
        return score(rows)
    except ValueError:
        return np.nan


def _jackknife(score: Score, test: Array, units: Array) -> float:
    part = np.unique(units, return_inverse=True)[1] % PARTS
    left_out = np.array([_or_nan(score, test[part != number]) for number in range(part.max() + 1)])
    return float(np.sqrt(part.max() * np.nanvar(left_out)))
