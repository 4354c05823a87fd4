"""Which score to measure."""

import warnings
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sklearn import metrics

from curvecast._helpers.arrays import Array
from curvecast.exceptions import CurvecastError, CurvecastWarning, unknown
from curvecast.metrics import Metric
from curvecast.reading.meaning import scorer_metric

OF_ONE_CLASS = ("f1", "precision", "recall", "jaccard", "average_precision")
RARE = 0.2  # below this share of the rows, accuracy hardly tells learners from a constant guess


@dataclass(frozen=True)
class Scoring:
    name: str  # as the columns have it
    scorer: Any  # a name or an object, as scikit-learn takes them

    @property
    def metric(self) -> Metric:
        return Metric("score") if self.name == "score" else scorer_metric(self.name)


def choose_scoring(asked: Any, positive: object, labels: Array, classes: bool) -> Scoring:
    shares = pd.Series(labels).value_counts(normalize=True) if classes else pd.Series()
    if asked is None and len(shares) == 2 and shares.min() < RARE:
        message = f"Only {shares.min():.0%} of the rows are {str(shares.idxmin())!r}, so the score is the AUC."
        warnings.warn(f"{message} --scoring accuracy changes that.", CurvecastWarning, stacklevel=2)
        asked = "roc_auc"
    if callable(asked):
        return Scoring(name_of(asked), asked)
    name = asked or ("accuracy" if classes else "neg_root_mean_squared_error")
    if name not in metrics.get_scorer_names():
        raise unknown("scoring", name, metrics.get_scorer_names())
    spelt = {str(label): label for label in shares.index.tolist()}
    if positive is not None and str(positive) not in spelt:
        raise unknown("class", str(positive), spelt)
    if name not in OF_ONE_CLASS:
        return Scoring(name, name)
    if len(shares) != 2:
        other = "roc_auc_ovr" if name == "average_precision" else f"{name}_macro"
        raise CurvecastError(f"{name} scores one of two classes. For more, score by {other}.")
    label = spelt[str(positive)] if positive is not None else 1 if 1 in spelt.values() else None
    if label is None:
        raise CurvecastError(f"{name} scores one of two classes. Say which, as in --positive {shares.idxmin()}.")
    methods = ("decision_function", "predict_proba") if name == "average_precision" else "predict"
    return Scoring(
        name, metrics.make_scorer(getattr(metrics, f"{name}_score"), response_method=methods, pos_label=label)
    )


def name_of(scorer: Any) -> str:
    """That of scikit-learn's scorer of the same function and sign; and otherwise `score`."""

    def kind(scorer: Any) -> tuple[object, object]:
        return getattr(scorer, "_score_func", None), getattr(scorer, "_sign", None)

    alike = [name for name in metrics.get_scorer_names() if kind(metrics.get_scorer(name)) == kind(scorer)]
    return min(alike, key=len, default="score")
