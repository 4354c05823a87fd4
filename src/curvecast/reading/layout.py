"""Which columns hold what: a long table, or a wide one with a column for each learner or fold."""

from dataclasses import dataclass, replace

import pandas as pd

from curvecast.exceptions import CurvecastError, unknown
from curvecast.reading.columns import HELD_OUT, REPEAT_WORDS, STDERR_WORDS, Column, classify, words_of
from curvecast.reading.numbers import is_number

SIDES = {*HELD_OUT, *REPEAT_WORDS, *STDERR_WORDS, "train", "training", "percent", "pct"}


@dataclass(frozen=True)
class Names:
    """Columns that the user has named, where their own names do not tell."""

    size: str | None = None
    score: str | None = None
    learner: str | None = None
    dataset: str | None = None
    train: str | None = None
    stderr: str | None = None


@dataclass(frozen=True)
class Series:
    """A column of scores, with those that go with it. In a wide table it is one learner's, or one fold's."""

    score: str
    learner: str | None = None
    train: str | None = None
    stderr: str | None = None


@dataclass(frozen=True)
class Layout:
    size: str
    learner: str | None
    dataset: str | None
    series: list[Series]
    metric: str
    unused: list[str]


def could_be_header(cells: list[str], names: Names) -> bool:
    named = [cell for cell in cells if cell]
    sized = any(
        words_of(cell) == words_of(names.size) if names.size else classify(cell).role == "size" for cell in named
    )
    return sized and len(named) > 1 and not (len(named) == 2 and is_number(pd.Series(named)).any())


def find_layout(table: pd.DataFrame, names: Names, metric: str | None) -> Layout:
    columns = _with_given_roles([classify(name) for name in table.columns], names)

    def having(role: str) -> list[Column]:
        found = [column for column in columns if column.role == role]
        return [column for column in found if column.rank == max(other.rank for other in found)]

    def only(role: str) -> str | None:
        found = having(role)
        if len(found) > 1:
            raise _several(role, found)
        return found[0].name if found else None

    size, learner, dataset, scores = only("size"), only("learner"), only("dataset"), having("score")
    if size is None:
        raise CurvecastError(f"has no column of sizes among: {', '.join(table.columns)}. Name it with --size.")
    others = [column for column in columns if column.role == "other"]
    numeric = [column for column in others if is_number(table[column.name].head(1000)).mean() >= 0.3]
    if not scores and not numeric:
        raise CurvecastError(f"has no column of scores among: {', '.join(table.columns)}. Name it with --score.")
    if not scores and learner and len(numeric) > 1:
        raise _several("score", numeric)
    if not scores:
        series = [Series(column.name, None if learner else column.name) for column in numeric]
        return Layout(size, learner, dataset, series, metric or "score", [c.name for c in others if c not in numeric])

    if metric and len(scores) > 1:
        scores = [column for column in scores if set(words_of(metric)) <= set(words_of(column.name))] or scores
    by_learner = not learner and len({column.subject for column in scores}) > 1
    measures = {_measure(column, by_learner) for column in scores}
    if len(measures) > 1 or len({(c.subject, c.name if c.numbered else "") for c in scores}) < len(scores):
        raise _several("score", scores)
    series = [
        Series(
            c.name,
            c.subject or c.name if by_learner else None,
            _partner(c, columns, "train", names.train),
            _partner(c, columns, "stderr", names.stderr),
        )
        for c in scores
    ]
    own = (
        scores[0].name
        if len(scores) == 1
        else " ".join(
            word for word in words_of(scores[0].name) if word in {*_measure(scores[0], by_learner), "percent", "pct"}
        )
    )
    return Layout(
        size,
        learner,
        dataset,
        series,
        metric or (own if scores[0].kind else "score"),
        [column.name for column in others],
    )


def _several(role: str, columns: list[Column]) -> CurvecastError:
    listed = ", ".join(column.name for column in columns)
    return CurvecastError(f"has several columns that could be the {role}: {listed}. Choose one with --{role}.")


def _with_given_roles(columns: list[Column], names: Names) -> list[Column]:
    for role, given in vars(names).items():
        if given is not None:
            matches = [c for c in columns if c.name == given] or [
                c for c in columns if words_of(c.name) == words_of(given)
            ]
            if not matches:
                raise unknown("column", given, [column.name for column in columns])
            columns = [
                replace(c, role=role) if c is matches[0] else replace(c, role="ignored") if c.role == role else c
                for c in columns
            ]
    return columns


def _measure(column: Column, without_subject: bool) -> frozenset[str]:
    """The words that say what is measured: not on which rows, in which fold, or by whom."""
    words = {word for word in words_of(column.name) if not (column.numbered and word.isdigit())} - SIDES
    return frozenset(words - set(column.subject.split()) if without_subject else words)


def _partner(score: Column, columns: list[Column], role: str, given: str | None) -> str | None:
    """The training score or the standard error of this very score."""
    for column in (column for column in columns if column.role == role):
        own, wanted = (set(words_of(c.name)) - SIDES for c in (column, score))
        same_rows = role == "train" or column.rank in (1, score.rank)
        if given or (same_rows and (own == wanted or (not own and not score.subject and not score.numbered))):
            return column.name
    return None
