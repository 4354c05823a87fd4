"""What XGBoost and CatBoost need in order to behave as scikit-learn's learners do."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from curvecast._helpers.arrays import Array
from curvecast.measuring.learners import fresh_copy, package_of, parts_of

BOOSTERS = {"lightgbm", "xgboost", "catboost"}
CATBOOST_DEFAULTS = {"allow_writing_files": False, "thread_count": 1}


def boosters_in(estimator: Any) -> set[str]:
    return BOOSTERS & set(map(package_of, parts_of(estimator)))


def well_behaved(estimator: Any, classes: bool) -> Any:
    for part in parts_of(estimator):
        if package_of(part) == "catboost":
            part.set_params(**(CATBOOST_DEFAULTS | part.get_params()))
    return OnClassCodes(estimator) if classes and boosters_in(estimator) - {"lightgbm"} else estimator


class OnClassCodes(ClassifierMixin, BaseEstimator):
    """XGBoost takes only the classes 0, 1, 2, … without a gap, and CatBoost gives them back in a form of its own."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, features: Any, labels: Array) -> "OnClassCodes":
        self.classes_, codes = np.unique(labels, return_inverse=True)
        estimator = fresh_copy(self.estimator)
        for part in parts_of(estimator):
            if isinstance(weights := part.get_params().get("class_weights"), dict):  # CatBoost's, by label
                part.set_params(class_weights=[weights[label] for label in self.classes_])
        self.fitted_ = estimator.fit(features, codes)
        return self

    def predict(self, features: Any) -> Array:
        return self.classes_[np.ravel(self.fitted_.predict(features)).astype(int)]

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, features: Any) -> Array:
        return self.fitted_.predict_proba(features)

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))
    def decision_function(self, features: Any) -> Array:
        return self.fitted_.decision_function(features)
