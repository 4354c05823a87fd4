"""The names that settings, file paths and figures share."""

from collections.abc import Iterable
from unicodedata import category
from urllib.parse import quote

# Each learner's short name, in the figures' order, and the end of its name in LCDB.
LEARNERS = {
    "SVCl": "SVC_linear",
    "SVCp": "SVC_poly",
    "SVCr": "SVC_rbf",
    "SVCs": "SVC_sigmoid",
    "xTrs": "ExtraTreesClassifier",
    "GrBo": "GradientBoostingClassifier",
    "rFor": "RandomForestClassifier",
    "LogR": "LogisticRegression",
    "PaAg": "PassiveAggressiveClassifier",
    "Perc": "Perceptron",
    "Ridg": "RidgeClassifier",
    "SGD": "SGDClassifier",
    "Bern": "BernoulliNB",
    "MuNo": "MultinomialNB",
    "KNei": "KNeighborsClassifier",
    "MLP": "MLPClassifier",
    "dTre": "DecisionTreeClassifier",
    "xTre": "ExtraTreeClassifier",
    "linD": "LinearDiscriminantAnalysis",
    "QuaD": "QuadraticDiscriminantAnalysis",
}
THESIS_METHODS = ("MDS", "MMF", "Last")
COMPARISONS = ("MDS vs MMF", "MDS vs Last", "MMF vs Last")
FOLDS = 5  # of LCDB's dataset families
CURVE_KEYS = ["dataset", "learner"]
POINT_KEYS = [*CURVE_KEYS, "size"]
PREDICTION_KEYS = ["learner", "dataset", "segment", "target"]
ALL = "all"
DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def anchors_up_to(largest: float) -> list[int]:
    """LCDB's training-set sizes: 16, 23, 32, 45, 64, …"""
    return [anchor for step in range(80) if (anchor := round(2 ** (4 + step / 2))) <= largest]


def in_figure_order(learners: Iterable[str]) -> list[str]:
    """LCDB's learners as the thesis lists them, then any others by name."""
    names = set(learners)
    return [name for name in LEARNERS if name in names] + sorted(names - set(LEARNERS))


def path_name(label: object) -> str:
    """A learner, dataset or segment as one safe part of a path, never mistaken for `all` or `..`."""
    text = f"{label:.15g}" if isinstance(label, float) else str(label)
    name = quote(text, safe="")
    return f"%{ord(name[0]):02X}{name[1:]}" if name == ALL or name.startswith(".") else name or "%00"


def printable(text: object) -> str:
    """A user's text on one line, with nothing that a terminal would obey."""
    return "".join(
        " " if category(letter) in ("Cc", "Zl", "Zp") or letter in DIRECTION_MARKS else letter for letter in str(text)
    )
