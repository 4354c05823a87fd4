"""What `measure` and `race` share: rows, learners and a score, made ready to fit."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import sparray, spmatrix
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.model_selection import BaseCrossValidator

from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.boosters import boosters_in, well_behaved
from curvecast.measuring.fingerprints import fingerprint
from curvecast.measuring.learners import named_estimators, predicts_numbers
from curvecast.measuring.preparation import plain_if_possible, prepared, prepares_itself
from curvecast.measuring.sample import Sample, Split, digest_of, rows_of
from curvecast.measuring.scoring import Scoring, choose_scoring
from curvecast.measuring.splits import Splitter
from curvecast.measuring.table import Table, read_table
from curvecast.measuring.training import Training, scorer_of_rows

Rows: TypeAlias = PathLike | pd.DataFrame | ArrayLike | sparray | spmatrix
Learner: TypeAlias = str | BaseEstimator | Callable[[], BaseEstimator]
Learners: TypeAlias = Learner | Sequence[Learner] | Mapping[str, Learner]
Column: TypeAlias = str | ArrayLike | None
Folds: TypeAlias = int | BaseCrossValidator | Iterable[tuple[ArrayLike, ArrayLike]] | None
Scorer: TypeAlias = str | Callable[..., float] | None


@dataclass(frozen=True)
class Design:
    """How the user wants the rows split and scored."""

    repeats: int
    scoring: Scorer
    positive: object
    group: Column
    time: Column
    independent: bool
    test: Any
    cv: Any
    seed: int


@dataclass(frozen=True)
class Experiment:
    table: Table
    estimators: dict[str, Any]
    classes: bool
    splits: list[Split]
    scoring: Scoring
    seed: int
    extensible: bool  # more repeats only add splits

    @property
    def training_rows(self) -> int:
        return min(split.largest for split in self.splits)

    def with_groups(self, answer: pd.DataFrame) -> pd.DataFrame:
        """With a last column that counts them, if the rows come in groups."""
        if not self.table.ties.grouped:
            return answer
        return answer.assign(groups=(answer["size"] / self.splits[0].rows_per_group).round().astype(int))

    def possible(self, sizes: Sequence[int]) -> list[int]:
        """The nearest sizes that whole groups make."""
        return sorted({self.splits[0].nearest_size(size) for size in sizes})

    def trainings(self, errors_from: int, brief: bool = False) -> dict[str, Training]:
        table, splits = self.table, {(repeat, 0): split for repeat, split in enumerate(self.splits)}
        views = {"as given": table.as_given, "table": table.features}
        # scikit-learn's learners may have been told of columns; the boosters refuse many of their names.
        wanted = {
            name: "as given" if prepares_itself(item) else "array" if name in LEARNERS or boosters_in(item) else "table"
            for name, item in self.estimators.items()
        }
        if "array" in wanted.values():  # a copy of all the rows
            views["array"] = plain_if_possible(table.features)
        samples = {
            view: Sample(views[view], table.labels, splits, digest_of(views[view], table.labels))
            for view in set(wanted.values())
        }
        trainings = {}
        for name, estimator in self.estimators.items():
            sample, estimator = samples[wanted[name]], well_behaved(estimator, self.classes)
            estimator = estimator if wanted[name] == "as given" else prepared(estimator, sample.features)
            later = [] if self.extensible else self.splits[1:]
            rules = (name, estimator, self.scoring.scorer, sample.digest, self.seed, self.splits[0], later)
            key, is_installed = fingerprint((*rules, "brief") if brief else rules)
            trainings[name] = Training(
                sample,
                estimator,
                self.scoring.scorer,
                key,
                is_installed,
                self.seed,
                table.ties.units,
                errors_from,
                brief,
            )
        return trainings

    def pilot_errors(self, fits: pd.DataFrame, across_periods: bool = True) -> pd.Series:
        """For each learner: how far its mean score at its largest size would move with another sample of rows.

        More repeats do not shrink this once every row has been tested.
        """
        units = [np.unique(self.table.ties.units[split.test]) for split in self.splits]
        tested = len(np.unique(np.concatenate(units)))
        share, metric = np.mean(list(map(len, units))) / tested, self.scoring.metric
        scored = fits.dropna(subset="test")
        largest = scored[scored["size"] == scored.groupby("learner")["size"].transform("max")]
        within = (largest["error"] ** 2).groupby(largest["learner"]).mean()
        between = largest.groupby("learner")["test"].var()
        in_time = across_periods and self.table.ties.times is not None
        # In time, periods differ by more than their rows do.
        variance = np.fmax(within, between) if in_time else within.fillna(between)
        # A flawless score on few rows shows no spread, and is not certain.
        return np.sqrt(variance * share).clip(lower=1 / tested if metric.bounded else 0)

    def constant_guess(self) -> float:
        """The score of always giving the commonest class, or the mean."""
        labels, scores = self.table.labels, []
        for split in self.splits:
            guess = (DummyClassifier() if self.classes else DummyRegressor()).fit(split.train, labels[split.train])
            rows, truths = rows_of(self.table.as_given, split.test), labels[split.test]
            try:
                with warnings.catch_warnings(action="ignore"):
                    scores.append(scorer_of_rows(guess, rows, truths, self.scoring.scorer)(np.arange(len(truths))))
            except (ValueError, AttributeError):  # the score needs what a guess does not have
                scores.append(np.nan)
        return float(pd.Series(scores).mean())

    def no_better_than_a_guess(self, fits: pd.DataFrame, learner: str, best: float) -> str:
        """A sentence if that is so of the best learner. A hard period is as hard for the guess."""
        error = self.pilot_errors(fits, across_periods=False)[learner]
        guess, metric = self.constant_guess(), self.scoring.metric
        if not best <= guess + 2 * np.nan_to_num(error):
            return ""
        return (
            f"No learner clearly beats a constant guess: the best {metric.name} is {metric.as_spoken(best):.3g}, "
            f"and guessing gives {metric.as_spoken(guess):.3g}."
        )


def set_up(data: Rows, label: Column, learners: Learners, design: Design, largest: int = 0) -> Experiment:
    if design.repeats < 1 or design.seed < 0:
        raise CurvecastError("There must be at least one repeat, and the seed cannot be negative.")
    if design.cv is not None and design.test is not None:
        raise CurvecastError("Give a splitter or a test set, not both.")
    estimators = named_estimators(learners)
    classes = not all(map(predicts_numbers, estimators.values()))
    table = read_table(data, label, classes, design.group, design.time, design.independent, design.test)
    scoring = choose_scoring(design.scoring, design.positive, table.labels, classes)
    splits, extensible = _splits(table, classes, design, largest), design.cv is None and table.ties.times is None
    return Experiment(table, estimators, classes, splits, scoring, design.seed, extensible)


def _splits(table: Table, classes: bool, design: Design, largest: int) -> list[Split]:
    codes = pd.factorize(table.labels)[0] if classes else np.zeros(len(table.labels), int)
    splitter, units, cv = Splitter(table.ties, codes, design.seed), table.ties.units, design.cv
    if len(table.fixed_test):
        return [splitter.around(table.fixed_test, repeat) for repeat in range(design.repeats)]
    if cv is None or isinstance(cv, int):
        return splitter.draw(cv or design.repeats, largest, cv)
    with warnings.catch_warnings(action="ignore"):  # that a splitter ignores groups
        splits = splitter.as_given(cv.split(table.as_given, table.labels, units) if hasattr(cv, "split") else cv)
    if any(np.isin(units[split.test], units[split.train]).any() for split in splits):
        warnings.warn("cv puts tied rows on both sides, so its scores may be too good.", CurvecastWarning, stacklevel=2)
    return splits
