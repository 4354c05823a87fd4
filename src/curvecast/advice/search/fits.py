"""A search's fits, made by scikit-learn's own code on samples of each split."""

import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.metrics._scorer import _MultimetricScorer
from sklearn.model_selection._validation import _fit_and_score, _score
from sklearn.utils import Bunch
from sklearn.utils.metaestimators import _safe_split
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import _check_method_params

from curvecast._helpers.arrays import Array
from curvecast._helpers.text import counted
from curvecast.advice.racing.course import Course, sample_sizes, worth_of_a_row
from curvecast.advice.racing.history import Outcome, Trial
from curvecast.measuring.training import TRAINING_ROWS_SCORED

TEST_ROWS_SCORED = 2000  # for a fit on a sample


@dataclass
class Samples:
    """The splits in the order of the race. `numbers` are their places in the user's `cv`."""

    pairs: list[tuple[Array, Array]]
    numbers: Array
    classes: Array | None
    seed: int

    @classmethod
    def of(cls, pairs: list[Any], labels: Any, estimator: Any, random: np.random.RandomState) -> "Samples":
        """Where training sets differ much, as they do in time, the largest comes first."""
        pairs = [(_as_numbers(train), _as_numbers(test)) for train, test in pairs]
        numbers, lengths = random.permutation(len(pairs)), np.array([len(train) for train, _ in pairs])
        numbers = numbers[np.argsort(-np.round(lengths[numbers] / max(1, lengths.max()), 1), kind="stable")]
        stratified = (
            labels is not None and is_classifier(estimator) and type_of_target(labels) in ("binary", "multiclass")
        )
        classes = pd.factorize(np.ravel(np.asarray(labels)))[0] if stratified else None
        return cls([pairs[number] for number in numbers], numbers, classes, random.randint(2**31 - 1))

    @property
    def worth(self) -> float:
        return 1.0 if self.classes is None else worth_of_a_row(self.classes)

    def course(self) -> Course:
        rows, splits = max(len(train) for train, _ in self.pairs), len(self.pairs)
        tested = sum(len(test) for _, test in self.pairs) / splits
        return Course(sample_sizes(rows, splits, self.worth), rows, splits, self.worth * tested)

    def sample(self, split: int, size: int) -> tuple[Array, Array]:
        train, test = self.pairs[split]
        return self.some_of(train, size), self.some_of(test, round(TEST_ROWS_SCORED / self.worth))

    def some_of(self, rows: Array, count: int) -> Array:
        """Every class, in proportion, and in the rows' own order. A smaller sample lies within a larger one."""
        order = np.random.default_rng(self.seed).permutation(len(rows))
        if self.classes is not None:
            by_class = pd.Series(order).groupby(self.classes[rows[order]])
            order = order[np.argsort((by_class.cumcount() / by_class.transform("size")).to_numpy(), kind="stable")]
        return rows[np.sort(order[:count])]


@dataclass
class Fits:
    """`records` keeps what scikit-learn says of each fit."""

    search: Any
    features: Any
    labels: Any
    candidates: list[dict[str, Any]]
    samples: Samples
    full_size: int
    scorer: Any
    routed: Bunch
    parallel: Parallel
    records: dict[Trial, dict[str, Any]] = field(default_factory=dict)

    def __call__(self, trials: list[Trial]) -> dict[Trial, Outcome]:
        size = trials[0].size
        if self.search.verbose:
            candidates = counted(len({trial.candidate for trial in trials}), "candidate")
            print(f"Fitting {candidates} on {size:,} rows: {counted(len(trials), 'fit')}")
        options = {split: self._options(split, size) for split in {trial.split for trial in trials}}
        with warnings.catch_warnings():
            if size < self.full_size:  # what troubles a learner on a sample is no concern of the user's
                warnings.simplefilter("ignore")
            records = self.parallel(
                delayed(_fit)(
                    clone(self.search.estimator),
                    self.features,
                    self.labels,
                    parameters=self.candidates[trial.candidate],
                    **options[trial.split],
                )
                for trial in trials
            )
        self.records.update(zip(trials, records, strict=True))
        return {trial: self._outcome(self.records[trial]) for trial in trials}

    def _options(self, split: int, size: int) -> dict[str, Any]:
        options = {
            "fit_params": self.routed.estimator.fit,
            "score_params": self.routed.scorer.score,
            "return_train_score": self.search.return_train_score,
            "verbose": self.search.verbose,
            "split_progress": (self.samples.numbers[split], len(self.samples.pairs)),
        }
        scorer, error_score, (train, test), probe = (
            self.scorer,
            self.search.error_score,
            self.samples.pairs[split],
            None,
        )
        if size < self.full_size:  # only a failure on all the rows counts
            if isinstance(scorer, _MultimetricScorer):
                scorer = _MultimetricScorer(scorers=scorer._scorers, raise_exc=False)
            error_score, (train, test) = np.nan, self.samples.sample(split, size)
            probe = self.samples.some_of(train, TRAINING_ROWS_SCORED)
        return options | {"scorer": scorer, "error_score": error_score, "train": train, "test": test, "probe": probe}

    def _outcome(self, record: dict[str, Any]) -> Outcome:
        seconds = record["fit_time"] + record["score_time"]
        if record["fit_error"]:
            return Outcome(seconds=seconds, failure=record["fit_error"].strip().splitlines()[-1])
        return Outcome(self._raced(record["test_scores"]), self._raced(record.get("probe_scores", np.nan)), seconds)

    def _raced(self, scores: Any) -> float:
        """Of several scores, that which `refit` names. With none, nobody can be dropped."""
        return float(scores.get(self.search.refit, np.nan) if isinstance(scores, dict) else scores)


def _fit(estimator: Any, features: Any, labels: Any, probe: Array | None, **options: Any) -> dict[str, Any]:
    """`probe`: some training rows. How well a model fits them says how much it has still to gain."""
    record = _fit_and_score(estimator, features, labels, return_times=True, return_estimator=True, **options)
    fitted = record.pop("estimator")
    if probe is not None and not record["fit_error"]:
        rows = _safe_split(fitted, features, labels, probe, options["train"])
        given = _check_method_params(features, options["score_params"], probe)
        record["probe_scores"] = _score(fitted, *rows, options["scorer"], given, np.nan)
    return record


def _as_numbers(rows: Any) -> Array:
    rows = np.asarray(rows)
    return np.flatnonzero(rows) if rows.dtype == bool else rows
