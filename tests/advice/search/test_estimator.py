"""The search, beside scikit-learn's own."""

import pickle
import warnings

import joblib
import numpy as np
import pandas as pd
import pytest
import sklearn
from matplotlib.figure import Figure
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits, make_regression
from sklearn.exceptions import FitFailedWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, LeaveOneOut, TimeSeriesSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import curvecast
from curvecast import LearningCurveSearchCV

X, Y = load_digits(return_X_y=True)
FEATURES, TARGET = make_regression(2000, 30, noise=50, random_state=0)
TREE, DEPTHS = DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2, 4, 12], "min_samples_leaf": [1, 30]}
ALPHAS = {"alpha": [1e5, 1, 1e4, 3e3]}


def without_times(search):
    return pd.DataFrame(search.cv_results_).filter(regex="^(?!.*_time$)")


@parametrize_with_checks(
    [
        LearningCurveSearchCV(Ridge(), {"alpha": [0.1, 1]}, cv=2, error_score="raise"),
        LearningCurveSearchCV(LogisticRegression(), {"C": [0.1, 1]}, cv=2, error_score="raise"),
    ]
)
def test_scikit_learns_checks(estimator, check):
    with warnings.catch_warnings(action="ignore"):
        check(estimator)


@pytest.mark.parametrize(
    "options",
    [
        {"risk": 0, "return_train_score": True},
        {"scoring": ["accuracy", "f1_macro"], "refit": False},
        {"scoring": lambda model, rows, labels: {"one": model.score(rows, labels), "two": 2}, "refit": False},
    ],
    ids=["no risk", "no goal", "no goal in a function"],
)
def test_with_nothing_dropped_the_results_are_a_grid_searchs(options):
    ours = LearningCurveSearchCV(TREE, DEPTHS, **options).fit(X, Y)
    theirs = GridSearchCV(TREE, DEPTHS, **{key: options[key] for key in options if key != "risk"}).fit(X, Y)
    assert {name for name in vars(theirs) if name[0] != "_"} <= set(vars(ours))
    pd.testing.assert_frame_equal(without_times(ours)[without_times(theirs).columns], without_times(theirs))


@pytest.mark.parametrize(
    ("estimator", "grid", "data", "options", "given"),
    [
        (TREE, DEPTHS, (csr_matrix(X), Y.astype(str)), {}, {}),
        (TREE, DEPTHS, (pd.DataFrame(X).add_prefix("p"), pd.Series(Y)), {"scoring": "roc_auc_ovr"}, {}),
        (TREE, DEPTHS, (X.tolist(), Y.tolist()), {"scoring": ["accuracy", "f1_macro"], "refit": "f1_macro"}, {}),
        (TREE, DEPTHS, (X, Y), {"cv": GroupKFold(4)}, {"groups": np.arange(len(Y)) // 10}),
        (SVC(kernel="precomputed"), {"C": [1e-8, 1e-6, 1]}, (X @ X.T, Y), {}, {}),
        (Ridge(), ALPHAS, (FEATURES, TARGET), {"cv": TimeSeriesSplit(), "scoring": "neg_mean_squared_error"}, {}),
        (Ridge(), ALPHAS, (FEATURES, TARGET), {}, {"sample_weight": 1 + np.arange(2000) % 3}),
        (Ridge(), ALPHAS, (FEATURES, np.c_[TARGET, -TARGET]), {"cv": [(np.arange(2000) > 400, np.arange(400))]}, {}),
        (Ridge(), ALPHAS, (FEATURES[:50], TARGET[:50]), {"cv": LeaveOneOut(), "scoring": "neg_max_error"}, {}),
        (KMeans(n_init=1, random_state=0), {"n_clusters": [2, 5, 20]}, (X,), {}, {}),
        (
            Pipeline([("model", TREE)]),
            [{"model": [TREE, GaussianNB()]}, {"model": [KNeighborsClassifier()], "model__n_neighbors": [3, 500]}],
            (X, Y),
            {},
            {},
        ),
    ],
    ids=[
        "sparse",
        "frame",
        "lists",
        "groups",
        "kernel",
        "time",
        "weights",
        "holdout",
        "one out",
        "no labels",
        "models",
    ],
)
def test_it_finds_a_grid_searchs_winner_and_score(estimator, grid, data, options, given):
    ours, theirs = (
        kind(estimator, grid, **options).fit(*data, **given) for kind in (LearningCurveSearchCV, GridSearchCV)
    )
    assert ours.best_index_ == theirs.best_index_ and ours.best_score_ == pytest.approx(theirs.best_score_)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(ours)).predict(data[0]), theirs.predict(data[0]))
    assert ours.n_splits_ == 1 or ours.cv_results_["splits_scored"].min() < ours.n_splits_


def test_the_dropped_rank_last_and_say_why():
    search = LearningCurveSearchCV(TREE, DEPTHS).fit(X, Y)
    results = pd.DataFrame(search.cv_results_).sort_values("rank_test_score")
    assert results["size_reached"].is_monotonic_decreasing and results["size_reached"].iloc[-1] == 360
    assert results["mean_test_score"].idxmax() == search.best_index_ == results.index[0]
    last = results.iloc[-1]
    assert last["forecast"] < 0.3 and f"behind candidate {search.best_index_}" in last["reason"]
    legend = curvecast.plot_race(search, ax=Figure().subplots()).get_legend()
    assert legend.get_texts()[0].get_text() == "max_depth=12, min_samples_leaf=1 (winner)"


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_a_seed_fixes_the_result_on_any_backend(backend):
    search = LearningCurveSearchCV(TREE, DEPTHS, random_state=3)
    with joblib.parallel_config(backend=backend):
        parallel = clone(search).set_params(n_jobs=2).fit(X, Y)
    pd.testing.assert_frame_equal(without_times(parallel), without_times(search.fit(X, Y)))
    assert not without_times(search).equals(without_times(clone(search).set_params(random_state=4).fit(X, Y)))


def test_nested_in_cross_val_score():
    ours, theirs = (
        cross_val_score(kind(Ridge(), ALPHAS), FEATURES, TARGET) for kind in (LearningCurveSearchCV, GridSearchCV)
    )
    np.testing.assert_allclose(ours, theirs)


def test_routed_metadata_is_cut_to_each_sample():
    weights = 1 + np.arange(2000) % 3
    with sklearn.config_context(enable_metadata_routing=True):
        model = Ridge().set_fit_request(sample_weight="mass").set_score_request(sample_weight="mass")
        ours, theirs = (
            kind(model, ALPHAS).fit(FEATURES, TARGET, mass=weights) for kind in (LearningCurveSearchCV, GridSearchCV)
        )
    assert ours.best_score_ == pytest.approx(theirs.best_score_) and ours.cv_results_["size_reached"].min() == 400


def test_failures_are_treated_as_a_grid_search_treats_them():
    def fit(alphas, **options):
        return LearningCurveSearchCV(Ridge(), {"alpha": alphas}, **options).fit(FEATURES, TARGET).cv_results_

    with pytest.warns(FitFailedWarning):
        as_nan, as_number = fit([-1, 1, 1e5]), fit([-1, 1, 1e5], error_score=-7)
    assert np.isnan(as_nan["mean_test_score"][0]) and as_number["mean_test_score"][0] == -7
    assert as_nan["rank_test_score"].tolist() == [3, 1, 2] and "'alpha' parameter" in as_nan["reason"][0]
    with pytest.raises(ValueError, match="'alpha' parameter"):
        fit([-1, 1], error_score="raise")
    with pytest.raises(ValueError, match=r"All the \d+ fits failed"):
        fit([-1, -2])


def test_a_failure_on_a_sample_alone_raises_nothing():
    search = LearningCurveSearchCV(KNeighborsClassifier(), {"n_neighbors": [600, 1400]}, error_score="raise")
    with warnings.catch_warnings(action="error"):
        assert search.fit(X, Y).best_params_ == {"n_neighbors": 600}


def test_a_budget_too_small_for_the_grid_still_gives_a_model():
    search = LearningCurveSearchCV(TREE, DEPTHS, budget=1e-6).fit(X, Y)
    assert np.count_nonzero(search.cv_results_["size_reached"]) == 1 and search.predict(X).shape == Y.shape
    assert search.cv_results_["reason"][search.best_index_] == "Best within the budget."
