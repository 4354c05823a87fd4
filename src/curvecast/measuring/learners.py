"""LCDB's 20 learners, with scikit-learn's defaults, and what makes them accept a table as people have it."""

from collections.abc import Iterable, Mapping
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from curvecast.exceptions import CurvecastError, unknown
from curvecast.lcdb_learners import LEARNERS

MOST_CATEGORIES = 50  # rarer values of a text column share one indicator
# Where each class lives in scikit-learn, and the arguments that make it LCDB's learner.
CLASSES: dict[str, tuple[str, dict[str, Any]]] = {
    "SVCl": ("svm.LinearSVC", {}),
    "SVCp": ("svm.SVC", {"kernel": "poly"}),
    "SVCr": ("svm.SVC", {"kernel": "rbf"}),
    "SVCs": ("svm.SVC", {"kernel": "sigmoid"}),
    "xTrs": ("ensemble.ExtraTreesClassifier", {}),
    "GrBo": ("ensemble.GradientBoostingClassifier", {}),
    "rFor": ("ensemble.RandomForestClassifier", {}),
    "LogR": ("linear_model.LogisticRegression", {}),
    # scikit-learn 1.8 deprecates PassiveAggressiveClassifier in favour of this.
    "PaAg": ("linear_model.SGDClassifier", {"loss": "hinge", "penalty": None, "learning_rate": "pa1", "eta0": 1.0}),
    "Perc": ("linear_model.Perceptron", {}),
    "Ridg": ("linear_model.RidgeClassifier", {}),
    "SGD": ("linear_model.SGDClassifier", {}),
    "Bern": ("naive_bayes.BernoulliNB", {}),
    "MuNo": ("naive_bayes.MultinomialNB", {}),
    "KNei": ("neighbors.KNeighborsClassifier", {}),
    "MLP": ("neural_network.MLPClassifier", {}),
    "dTre": ("tree.DecisionTreeClassifier", {}),
    "xTre": ("tree.ExtraTreeClassifier", {}),
    "linD": ("discriminant_analysis.LinearDiscriminantAnalysis", {}),
    "QuaD": ("discriminant_analysis.QuadraticDiscriminantAnalysis", {}),
}


def short_name(name: str) -> str:
    """From a short name or a class's name, in any letter case."""
    known = {alias.lower(): short for short, long in LEARNERS.items() for alias in (short, long)}
    if name.lower() not in known:
        raise unknown("learner", name, LEARNERS)
    return known[name.lower()]


def learner_named(name: str) -> Any:
    place, arguments = CLASSES[short_name(name)]
    return resolve_name(f"sklearn.{place}")(**arguments)


def named_estimators(learners: Any) -> dict[str, Any]:
    """From one learner, several, or a dict that names them. Each is LCDB's name, an import path or an estimator."""
    if isinstance(learners, Mapping):
        named = [(str(name), _estimator(learner)) for name, learner in learners.items()]
    else:
        single = isinstance(learners, str) or hasattr(learners, "fit") or not isinstance(learners, Iterable)
        named = list(map(_with_name, [learners] if single else learners))
    if not named or len(dict(named)) < len(named):
        raise CurvecastError("Give at least one learner, and each once; name two estimators of one class in a dict.")
    return dict(named)


def _is_import_path(learner: str) -> bool:
    return "." in learner or ":" in learner


def _with_name(learner: Any) -> tuple[str, Any]:
    estimator = _estimator(learner)
    if not isinstance(learner, str):
        return type(estimator).__name__, estimator
    return learner if _is_import_path(learner) else short_name(learner), estimator


def _estimator(learner: Any) -> Any:
    if isinstance(learner, str) and not _is_import_path(learner):
        return learner_named(learner)
    try:
        found = resolve_name(learner) if isinstance(learner, str) else learner
        estimator = found() if isinstance(found, type) or not hasattr(found, "fit") else found
        return clone(estimator)  # which checks that it is one
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise CurvecastError(f"Cannot make the learner {learner!r}: {error}.") from None


def is_plain(features: Any) -> bool:
    """Numbers without gaps, or an array, which is the caller's to prepare."""
    if not isinstance(features, pd.DataFrame):
        return True
    return all(kind.kind in "iufb" for kind in features.dtypes) and not features.isna().any(axis=None)


def plain_if_possible(features: pd.DataFrame) -> Any:
    """Numbers without gaps need no preparation, and fit faster as an array."""
    return np.ascontiguousarray(features, float) if is_plain(features) else features


def prepared(estimator: Any, features: Any) -> Any:
    """The estimator, if need be behind an encoder of text and an imputer. Both learn from the training rows alone."""
    if is_plain(features):
        return estimator
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    numbers = features.select_dtypes(["number", "bool"]).columns
    encoder = OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=MOST_CATEGORIES, sparse_output=False)
    prepare = make_column_transformer(
        (SimpleImputer(strategy="median", keep_empty_features=True), list(numbers)),
        (encoder, [name for name in features if name not in numbers]),
    )
    return make_pipeline(prepare, estimator)
