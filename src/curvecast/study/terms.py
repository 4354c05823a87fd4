"""The thesis's vocabulary, which settings, rules and figures share."""

import json
from collections.abc import Iterable, Mapping

from curvecast.lcdb_learners import LEARNERS

THESIS_METHODS = ("MDS", "MMF", "Last")
COMPARISONS = ("MDS vs MMF", "MDS vs Last", "MMF vs Last")
METRICS = ("risk", "binary_error", "absolute_error")
SCORE_NAMES = {"auc": "AUC", "f1": "F1"}
HIGGS_URL = "https://archive.ics.uci.edu/static/public/280/higgs.zip"
FOLDS = 5  # of LCDB's dataset families
# What a method is shown of a curve from another field.
VIEWS = {"bare": "One curve, one run", "full": "With rivals and repeats", "reference": "And other datasets, whole"}
PREDICTION_KEYS = ["learner", "dataset", "segment", "target"]
# The default settings and each variant of them, in words.
READINGS = {
    "as_published": "As published",
    "twins_excluded": "No twins as neighbours",
    "neutral_ties": "Ties cost nothing",
    "clipped_mmf": "MMF clipped",
    "weight_decay": "MMF by AdamW",
    "scaling_first": "MDS scales first",
    "validation_scores": "Validation scores",
    "auc": "AUC",
    "f1": "F1",
}
LEARNER_NAMES = {
    "SVCl": "Linear SVM",
    "SVCp": "Polynomial SVM",
    "SVCr": "RBF SVM",
    "SVCs": "Sigmoid SVM",
    "xTrs": "Extra trees",
    "GrBo": "Gradient boosting",
    "rFor": "Random forest",
    "LogR": "Logistic regression",
    "PaAg": "Passive-aggressive",
    "Perc": "Perceptron",
    "Ridg": "Ridge",
    "SGD": "SGD",
    "Bern": "Bernoulli Bayes",
    "MuNo": "Multinomial Bayes",
    "KNei": "Nearest neighbours",
    "MLP": "Neural network",
    "dTre": "Decision tree",
    "xTre": "Single extra tree",
    "linD": "Linear discriminant",
    "QuaD": "Quadratic discriminant",
}


def anchors_up_to(largest: float) -> list[int]:
    """LCDB's training-set sizes: 16, 23, 32, 45, 64, …"""
    return [anchor for step in range(80) if (anchor := round(2 ** (4 + step / 2))) <= largest]


def in_figure_order(learners: Iterable[str]) -> list[str]:
    """LCDB's learners as the thesis lists them, then any others by name."""
    names = set(learners)
    return [name for name in LEARNERS if name in names] + sorted(names - set(LEARNERS))


def settings_in_words(changed: Mapping[str, object]) -> str:
    return "; ".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in changed.items())
