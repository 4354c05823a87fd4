"""Scikit-learn's grid search, with a race in place of trying everything."""

import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, ClassVar, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, _fit_context, clone, is_classifier, is_regressor
from sklearn.metrics._scorer import _MultimetricScorer
from sklearn.model_selection import GridSearchCV, ParameterGrid, check_cv
from sklearn.model_selection._validation import _warn_or_raise_about_fit_failures
from sklearn.utils import Tags, check_random_state, get_tags, indexable
from sklearn.utils._param_validation import Interval
from sklearn.utils.parallel import Parallel
from sklearn.utils.validation import _check_method_params, _num_samples

from curvecast.advice.defaults import RISK
from curvecast.advice.experiment import Folds
from curvecast.advice.racing.budget import Budget
from curvecast.advice.racing.engine import Race
from curvecast.advice.search.fits import Fits, Samples
from curvecast.advice.search.results import cv_results
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.measuring.scoring import Scoring, name_of
from curvecast.metrics import Metric

Grid = Mapping[str, Sequence[Any]]


class LearningCurveSearchCV(GridSearchCV):
    """A `GridSearchCV` that drops each candidate once it is unlikely to win.

    All candidates train on samples of one split's training rows, and their learning curves are extrapolated. Those
    that may still win train on all the rows, split by split.

    Parameters
    ----------
    estimator, param_grid, scoring, n_jobs, refit, cv, verbose, pre_dispatch, error_score, return_train_score
        As for `sklearn.model_selection.GridSearchCV`. Of several scores, the race goes by the one that `refit` names;
        if it names none, no candidate is dropped.
    risk : float, default 0.03
        A candidate is dropped once its chance of clearly winning is below this. At 0, none is.
    budget : float, optional
        Seconds for `fit`, the refit included. With one, the result depends on the machine's speed.
    random_state : int, RandomState or None, default 0
        Draws the samples, and the order of the splits.

    Attributes
    ----------
    cv_results_ : dict
        As `GridSearchCV`'s, with `size_reached`, `splits_scored`, `forecast` and `reason`. A candidate's scores are
        from the size that it reached, and NaN for splits that it did not see. Dropped candidates rank last.
    race_ : DataFrame
        As `race` returns it, with each candidate's number as the index. `plot_race` draws it.
    best_estimator_, best_score_, best_params_, best_index_, scorer_, n_splits_, refit_time_, multimetric_
        As `GridSearchCV`'s.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from sklearn.svm import SVC
    >>> from curvecast import LearningCurveSearchCV
    >>> search = LearningCurveSearchCV(SVC(), {"gamma": [1e-6, 1e-3, 0.1]}).fit(*load_digits(return_X_y=True))
    >>> search.best_params_
    {'gamma': 0.001}
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = GridSearchCV._parameter_constraints | {
        "risk": [Interval(Real, 0, 0.5, closed="left")],
        "budget": [Interval(Real, 0, None, closed="neither"), None],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        estimator: BaseEstimator,
        param_grid: Grid | Sequence[Grid],
        *,
        scoring: str | Callable[..., Any] | Sequence[str] | Mapping[str, Any] | None = None,
        n_jobs: int | None = None,
        refit: bool | str | Callable[[dict[str, Any]], int] = True,
        cv: Folds = None,
        verbose: int = 0,
        pre_dispatch: int | str = "2*n_jobs",
        error_score: float | str = np.nan,
        return_train_score: bool = False,
        risk: float = RISK,
        budget: float | None = None,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        super().__init__(
            estimator,
            param_grid,
            scoring=scoring,
            n_jobs=n_jobs,
            refit=refit,
            cv=cv,
            verbose=verbose,
            pre_dispatch=pre_dispatch,
            error_score=error_score,
            return_train_score=return_train_score,
        )
        self.risk, self.budget, self.random_state = risk, budget, random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = get_tags(self.estimator).target_tags.multi_output
        return tags

    @_fit_context(prefer_skip_nested_validation=False)
    def fit(self, X: ArrayLike, y: ArrayLike | None = None, **params: Any) -> Self:
        """Race the candidates, and refit the best. The arguments are those of `GridSearchCV.fit`."""
        scorer, _ = self._get_scorers()
        X, y = indexable(X, y)
        budget = None if self.budget is None else Budget(self.budget, _num_samples(X) if self.refit else 0)
        routed = self._get_routed_params_for_fit(_check_method_params(X, params))
        pairs = list(
            check_cv(self.cv, y, classifier=is_classifier(self.estimator)).split(X, y, **routed.splitter.split)
        )
        candidates = list(ParameterGrid(self.param_grid))
        if not pairs or not candidates:
            raise CurvecastError("No fits were performed: the grid has no candidates, or cv has no splits.")
        samples = Samples.of(pairs, y, self.estimator, check_random_state(self.random_state))
        course, names = (samples.course(), [f"candidate {number}" for number in range(len(candidates))])
        has_a_goal = isinstance(self.refit, str) or not isinstance(scorer, _MultimetricScorer)
        with Parallel(n_jobs=self.n_jobs, pre_dispatch=self.pre_dispatch) as parallel:
            fits = Fits(self, X, y, candidates, samples, course.rows, scorer, routed, parallel)
            risk, workers = self.risk if has_a_goal else 0, effective_n_jobs(self.n_jobs)
            race = Race(names, course, fits, self._metric(), risk, budget, workers, complete=True).run()
        if on_all_rows := [record for trial, record in fits.records.items() if trial.size == course.rows]:
            _warn_or_raise_about_fit_failures(on_all_rows, self.error_score)
        self.race_, self.n_splits_ = race, len(pairs)
        self.scorer_ = scorer._scorers if isinstance(scorer, _MultimetricScorer) else scorer
        self._choose(fits)
        if self.refit:
            self._refit(X, y, routed.estimator.fit)
        return self

    def _metric(self) -> Metric:
        """A guess will do: the race checks it against the scores."""
        scoring = self.scoring
        if isinstance(scoring, Mapping):
            scoring = scoring.get(str(self.refit), "score")
        elif not (scoring is None or isinstance(scoring, str) or callable(scoring)):
            scoring = self.refit if isinstance(self.refit, str) else "score"
        if scoring is None:
            scoring = "accuracy" if is_classifier(self.estimator) else "r2" if is_regressor(self.estimator) else "score"
        return Scoring(name_of(scoring) if callable(scoring) else str(scoring), scoring).metric

    def _choose(self, fits: Fits) -> None:
        several = [one["test_scores"] for one in fits.records.values() if isinstance(one["test_scores"], dict)]
        self.multimetric_ = bool(several)
        if several:
            self._check_refit_for_multimetric(several[0])
        raced = "score" if not several else self.refit if isinstance(self.refit, str) else None
        self.cv_results_ = results = cv_results(self.race_, fits, raced)
        if raced and not np.isfinite(results[f"mean_test_{raced}"]).any():
            warnings.warn("No candidate has a finite score, so the first is chosen.", CurvecastWarning, stacklevel=4)
        if self.refit or not several:
            self.best_index_ = self._select_best_index(self.refit, raced, results)
            self.best_params_ = results["params"][self.best_index_]
            if not callable(self.refit):
                self.best_score_ = results[f"mean_test_{raced}"][self.best_index_]

    def _refit(self, X: ArrayLike, y: ArrayLike | None, params: dict[str, Any]) -> None:
        best, began = clone(self.estimator).set_params(**clone(self.best_params_, safe=False)), time.perf_counter()
        best.fit(*((X,) if y is None else (X, y)), **params)
        self.best_estimator_, self.refit_time_ = best, time.perf_counter() - began
        if hasattr(best, "feature_names_in_"):
            self.feature_names_in_ = best.feature_names_in_
