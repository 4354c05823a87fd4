"""What each column is for, apart from the sizes and the scores."""

from dataclasses import dataclass

import pandas as pd

from curvecast.reading.names import REPEATS, SIDES, STATISTICS, parse
from curvecast.reading.numbers import clean_text
from curvecast.reading.options import Options
from curvecast.reading.words import word_set, words_of

LEARNERS = word_set("learner model algorithm algo classifier estimator method regressor architecture arch")
DATASETS = word_set("dataset data task openmlid openml benchmark")
PROGRESS = word_set("epoch step iteration iter checkpoint")
# A name that ends in one of these tells of the running of an experiment, and nothing of its design.
BOOKKEEPING = word_set(
    "time times seconds secs sec ms traintime runtime duration elapsed timestamp date created memory",
    "note notes comment comments failure path dir uri url host user uuid hash",
)
OF_A_NAME = word_set("name names id idx index number num no nr random outer inner global state")


@dataclass(frozen=True)
class Roles:
    learner: str | None
    dataset: str | None
    repeats: list[str]
    progress: list[str]  # how far a run's training had come
    kinds: list[str]  # their values say what each row's score is: its metric, its side, or a summary
    bookkeeping: list[str]
    others: list[str]  # the scores are among these


def find_roles(table: pd.DataFrame, size: str, numeric: list[str], options: Options) -> Roles:
    found: dict[str, list[str]] = {
        role: [] for role in ("learner", "dataset", "repeat", "progress", "bookkeeping", "other")
    }
    kinds, is_numeric = [], set(numeric)
    for name in table.columns.difference([size, *options.columns], sort=False):
        role = _role_by_name(name)
        values = (
            set()
            if role == "learner" or pd.api.types.is_numeric_dtype(table[name])
            else _words_in(table[name], role, name in is_numeric)
        )
        if values & {*SIDES, *STATISTICS} or _lists_metrics(name, values, role):
            kinds.append(name)
            role = "repeat" if role == "repeat" else ""
        elif role == "repeat" and values and not {"seed", "fold"} & set(words_of(name)):
            role = "other"  # runs called `baseline` and `ours` are no repeats
        if role in ("repeat", "other") and _numbers_the_rows(name, table[name], role):
            role = "bookkeeping"
        if role:
            found[role].append(name)
    learners = sorted(found["learner"], key=lambda name: words_of(name) == ["name"])
    learner = options.learner or next(iter(learners), None)
    dataset = options.dataset or next(iter(found["dataset"]), None)
    further = [name for name in (*learners, *found["dataset"]) if name not in (learner, dataset)]
    return Roles(
        learner, dataset, found["repeat"], found["progress"], kinds, found["bookkeeping"], found["other"] + further
    )


def _role_by_name(name: str) -> str:
    words = words_of(name)
    core = "".join(word for word in words if word not in OF_A_NAME)
    if words == ["name"] or core.removesuffix("s") in LEARNERS:
        return "learner"
    if core.removesuffix("s") in DATASETS:
        return "dataset"
    if core in PROGRESS:
        return "progress"
    last = next((word for word in reversed(words) if word not in ("s", "mean", "std", "id")), "")
    if (
        core in REPEATS | {"cv"}
        or words == ["random", "state"]
        or (last in ("seed", "fold") and not parse(name).metric)
    ):
        return "repeat"
    return "bookkeeping" if last in BOOKKEEPING else "other"


def _words_in(cells: pd.Series, role: str, is_numeric: bool) -> set[str]:
    """The distinct cells that have no digits, or that name a metric."""
    if role == "bookkeeping" or (is_numeric and role != "repeat"):
        return set()
    distinct = clean_text(pd.Series(cells.unique()[:200])).str.lower()
    return {cell for cell in distinct if cell and (not any(map(str.isdigit, cell)) or not parse(cell).subject)}


def _lists_metrics(name: str, values: set[str], role: str) -> bool:
    known = [bool(parse(value).metric) and not parse(value).subject for value in values]
    return role == "other" and bool(values) and (all(known) or bool({"metric", "measure"} & set(words_of(name))))


def _numbers_the_rows(name: str, cells: pd.Series, role: str) -> bool:
    """A saved index, or an identifier of each run."""
    words = words_of(name)
    if role == "repeat" or words[-1:] in (["id"], ["index"], ["idx"]):
        return len(cells) > 1 and cells.is_unique
    if not name.lower().startswith("unnamed") or not clean_text(cells).str.isdigit().all():
        return False
    numbers = clean_text(cells).astype(float)  # it starts again where tables were stacked
    return cells.is_unique or (numbers.min() == 0 and numbers.max() == numbers.nunique() - 1)
