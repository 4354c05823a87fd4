"""LCDB's 20 learners, with scikit-learn's defaults and learners by their names."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from pkgutil import resolve_name
from typing import Any

from sklearn.base import clone, is_regressor

from curvecast.exceptions import CurvecastError, unknown
from curvecast.lcdb_learners import LEARNERS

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
        return fresh_copy(estimator)  # which checks that it is one
    except (ImportError, AttributeError, TypeError, ValueError, RuntimeError) as error:
        raise CurvecastError(f"Cannot make the learner {learner!r}: {error}.") from None


def fresh_copy(estimator: Any) -> Any:
    try:
        return clone(estimator)
    except RuntimeError:  # CatBoost copies any list among its parameters, such as `cat_features`, which clone refuses
        if "catboost" not in map(package_of, parts_of(estimator)):
            raise
        return deepcopy(estimator)


def package_of(part: Any) -> str:
    return type(part).__module__.partition(".")[0]


def parts_of(estimator: Any) -> list[Any]:
    """Itself, and the estimators within it."""
    return [estimator, *(part for part in estimator.get_params().values() if hasattr(part, "fit"))]


def predicts_numbers(estimator: Any) -> bool:
    return (
        is_regressor(estimator) if hasattr(estimator, "__sklearn_tags__") else "Regressor" in type(estimator).__name__
    )
