"""What a column's name says: its role, and for a score its metric."""

import re
import unicodedata
from dataclasses import dataclass

from curvecast.exceptions import unknown
from curvecast.metrics import Metric


def _set(*words: str) -> set[str]:
    return set(" ".join(words).split())


SIZE_WORDS = _set(
    "n size sizes samples sample rows examples anchor anchors instances observations images tokens",
    "fraction share portion proportion",
)
SIZE_FILLERS = _set("train training set data dataset of num number no abs percent pct in count labelled labeled")
LEARNER_WORDS = _set("learner model algorithm classifier estimator method regressor architecture arch")
DATASET_NAMES = {"dataset", "data set", "data", "task", "openmlid", "openml"}
REPEAT_WORDS = _set("fold split seed run repeat rep repetition replicate trial cv")
IGNORED_WORDS = _set("time times seconds traintime duration epoch epochs date timestamp index unnamed failure")
QUALIFIERS = _set("train training mean avg average neg negative percent pct percentage rate log root cross top in")
STDERR_WORDS = _set("stderr se sem")
SPREAD_WORDS = _set("std sd stdev stddev deviation var variance ci min max lower upper")
HELD_OUT = {"test": 3, "testing": 3} | dict.fromkeys(_set("val valid validation dev cv holdout eval"), 2)

# A name that has words of several kinds takes the first: `mean squared error` is a loss, `r2 score` is R².
KINDS = {
    "loss": _set(
        "loss logloss rmse mse mae mape rmsle msle squared absolute",
        "nll entropy crossentropy perplexity ppl deviance brier",
    ),
    "r2": _set("r2"),
    "error": _set("error errors err wer cer"),
    "accuracy": _set(
        "accuracy acc auc auroc auprc roc f1 precision recall sensitivity specificity", "iou miou map dice bleu jaccard"
    ),
    "score": _set("score scores value performance"),
}


def words_of(name: object) -> list[str]:
    text = unicodedata.normalize("NFKC", str(name)).replace("%", " percent ")
    text = (
        re.sub(r"([a-z])([A-Z])", r"\1 \2", text)
        .lower()
        .replace("standard error", "stderr")
        .replace("std err", "stderr")
    )
    return re.findall(
        r"f1|r2|[^\W\d_]+|\d+",
        text.replace("std_err", "stderr").replace("standard_error", "stderr").replace("r^2", "r2"),
    )


@dataclass(frozen=True)
class Column:
    """`role` is size, learner, dataset, score, train, stderr, repeat, ignored or other."""

    name: str
    role: str
    kind: str | None = None  # of metric
    rank: int = 0  # test scores go before validation scores
    numbered: bool = False  # one of several folds or runs
    subject: str = ""  # what is left of the name: in `forest accuracy`, the learner


def classify(name: str) -> Column:
    listed = words_of(name)
    words = set(listed)
    kind = next((kind for kind, names in KINDS.items() if words & names), None)
    numbered = bool(words & REPEAT_WORDS) and any(word.isdigit() for word in words)
    plain = " ".join(word for word in listed if word not in ("name", "id", "names"))
    if words & IGNORED_WORDS or words & SPREAD_WORDS:
        return Column(name, "ignored")
    if words & STDERR_WORDS:
        return Column(name, "ignored" if words & {"train", "training"} else "stderr", kind, _rank(words))
    if plain in DATASET_NAMES or plain.removesuffix("s") in LEARNER_WORDS or words == {"name"}:
        return Column(name, "dataset" if plain in DATASET_NAMES else "learner")
    if words & SIZE_WORDS and words <= SIZE_WORDS | SIZE_FILLERS:
        return Column(name, "size", rank=bool(words & {"train", "training"}))
    if (words & REPEAT_WORDS - {"cv"} and not numbered and not kind) or (
        words & SIZE_WORDS and not kind and not numbered
    ):
        return Column(name, "repeat")
    if kind or numbered or (words and words <= {*HELD_OUT, "train", "training", "mean"}):
        known = set().union(*KINDS.values(), HELD_OUT, REPEAT_WORDS, QUALIFIERS)
        subject = " ".join(word for word in listed if word not in known and not (numbered and word.isdigit()))
        return Column(
            name, "train" if words & {"train", "training"} else "score", kind, _rank(words), numbered, subject
        )
    return Column(name, "other")


def _rank(words: set[str]) -> int:
    return max((HELD_OUT.get(word, 1) for word in words), default=1)


def metric_named(name: str, lowest: float, highest: float, percent: bool) -> Metric:
    """The metric that a name stands for, given the range of its values and whether they have percent signs."""
    words, kind = set(words_of(name)), classify(name).kind
    if kind is None:
        raise unknown(
            "metric", name, ["accuracy", "auc", "f1", "error", "error_percent", "loss", "rmse", "neg_log_loss", "r2"]
        )
    percent = percent or bool(words & {"percent", "pct", "percentage"})
    negated = bool(words & {"neg", "negative"}) or (lowest < 0 and highest <= 0 and kind != "accuracy")
    if kind == "r2":
        perfect = 100.0 if percent else 1.0
        return Metric(name, bounded=False, offset=perfect, factor=perfect)
    if kind == "loss" or negated or (kind == "error" and highest > 1 and not percent):
        return Metric(name, False, 0.0, 1.0 if negated and highest <= 0 else -1.0)
    top = 100.0 if percent or highest > 1 else 1.0
    return Metric(name, True, top, -top) if kind == "error" else Metric(name, True, 0.0, top)
