"""Which columns hold the scores: one, or one for each learner or fold; and which others go with each."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvecast.reading.account import Account, listed, option
from curvecast.reading.names import TRAIN, UNSAID, Name, parse
from curvecast.reading.numbers import rough_numbers
from curvecast.reading.options import Options
from curvecast.reading.sizes import size_name
from curvecast.reading.words import compact

MOST_APART = 20  # times; columns whose typical values differ by more are not scores of one kind


@dataclass(frozen=True)
class ScoreColumn:
    name: Name
    learner: str = ""
    train: str | None = None
    stderr: str | None = None


def find_scores(
    table: pd.DataFrame, size: str, candidates: list[str], has_learners: bool, options: Options, account: Account
) -> list[ScoreColumn]:
    """`candidates` are the numeric columns that have no other role."""
    candidates = [name for name in candidates if not size_name(name)]
    values = rough_numbers(table[list(dict.fromkeys([size, *candidates, *options.scores]))])
    typical = values.abs().median().to_dict()
    names = _checked([parse(name) for name in candidates], typical)
    if options.scores:
        chosen = _as_given(options.scores)
    else:
        chosen = _choose(names, values, typical, size, has_learners, options, account)
    several = len({name.subject for name in chosen}) > 1
    # One column of unknown name may be a learner's, or a metric's: its values decide.
    lone_learner = len(chosen) == 1 and not has_learners and not chosen[0].metric and not options.scores
    partners = defaultdict(list)
    is_flag = (values.isin([0, 1]) | values.isna()).all() & (values.min() < values.max())  # as in `Training`: yes or no
    for name in names:
        if not is_flag[name.text]:
            partners[name.subject].append(name)
    return [
        ScoreColumn(
            name,
            name.subject if several or lone_learner else "",
            options.train or _partner(name, partners[name.subject], train=True),
            options.stderr or _partner(name, partners[name.subject], train=False),
        )
        for name in chosen
    ]


def _checked(names: list[Name], typical: dict[str, float]) -> list[Name]:
    """A qualifier counts only beside the score that it qualifies. Otherwise it is part of a learner's name."""
    groups = defaultdict(list)
    for name in names:
        groups[name.subject, name.measure if name.subject else ""].append(name)
    usual = float(np.median([typical[name.text] for name in names if name.is_main and name.metric] or [np.inf]))
    learners = {name for group in groups.values() for name in _learners_among(group, typical, usual)}
    return [name.literally() if name in learners else name for name in names]


def _learners_among(group: list[Name], typical: dict[str, float], usual: float) -> list[Name]:
    """Those of one subject whose qualifier is none. `usual` is how large the table's scores are."""
    mains, bounds = [name for name in group if name.is_main], [name for name in group if name.statistic == "bound"]
    if not group[0].subject:  # `SEM accuracy` is a learner's if it is as large as a score, and stands beside none
        lone = [] if mains else [name for name in group if name.statistic]
        return [name for name in lone if not name.metric or typical[name.text] > usual / 2]
    if not mains:
        return group
    has_plain = any(name == replace(name.literally(), percent=name.percent) for name in mains)
    return [
        *(bounds if len(bounds) == 1 else []),  # `Max-ViT` without `Min-ViT`
        *(name for name in mains if not name.measure and not name.repeat and (has_plain or len(group) == 1)),
        *(name for name in group if name.statistic == "stderr" and typical[name.text] > typical[mains[0].text] / 2),
    ]


def _as_given(columns: tuple[str, ...]) -> list[Name]:
    """Several are a learner each, unless they are folds of one score."""
    names = [parse(column) for column in columns]
    if len(_kinds(names)) == 1 and len({(name.subject, name.repeat) for name in names}) == len(names):
        return names
    return [Name(column, subject=column) for column in columns]


def _choose(
    names: list[Name],
    values: pd.DataFrame,
    typical: dict[str, float],
    size: str,
    has_learners: bool,
    options: Options,
    account: Account,
) -> list[Name]:
    mains = [name for name in names if name.is_main]
    if isinstance(options.metric, str):
        asked = parse(options.metric)
        exact = [name for name in mains if compact(name.subject or name.text) == compact(options.metric)]
        alike = [name for name in mains if asked.metric and name.measure == asked.measure]
        if exact or alike:
            mains = alike or exact
    whole = [name for name in mains if not name.subject]
    hinted = [name for name in mains if name.subject and name.metric]
    settings = _settings(values, size)
    unnamed = [name for name in mains if name.subject and not name.metric and name.text not in settings]
    chosen = _best_of_each(whole or hinted or unnamed)
    if not chosen:
        guess = f", as in {option('score', names[0].text)}" if names else " with --score"
        account.questions.append(f"has no column of scores that its name shows. Name it{guess}.")
        raise account.refusal()

    passed_over = set() if has_learners else {*unnamed, *hinted} - {*chosen}
    lookalikes = [name for name in mains if name in passed_over and _looks_like(name, chosen[0], values, size)]
    if lookalikes and not whole:  # `MAE-B` beside `ViT-B` is a learner
        chosen = [Name(name.text, subject=name.text) for name in (*chosen, *lookalikes)]
    elif lookalikes:
        both = [name.text for name in (*chosen, *lookalikes)]
        account.questions.append(
            f"has {listed(both)}, which look alike. Give {option('score', both[0])} if that is the score, "
            f"or {' '.join(option('score', name) for name in both[:4])} if each is a learner."
        )
    several = len({name.subject for name in chosen}) > 1
    unlike = several and ((has_learners and not chosen[0].metric) or _differ_in_kind(chosen, typical))
    if unlike or len(_kinds(chosen)) > 1 or len({(name.subject, name.repeat) for name in chosen}) < len(chosen):
        columns = [name.text for name in chosen]
        account.questions.append(
            f"has several columns that could be the score: {listed(columns)}. "
            f"Choose, as in {option('score', columns[0])}."
        )
        return chosen[:1]
    return chosen


def _differ_in_kind(names: list[Name], typical: dict[str, float]) -> bool:
    """Their sizes lie far apart; or less far, where one name only adds a word to another, as a spread's does."""
    sizes = {name.subject: typical[name.text] for name in names if typical[name.text] > 0} or {"": 1}
    stems = {subject: re.sub(r"[\W_]+[^\W_]+$", "", subject) for subject in sizes}
    spreads = (sizes[subject] < sizes.get(stem, 0) / 3 for subject, stem in stems.items())
    return max(sizes.values()) > MOST_APART * min(sizes.values()) or any(spreads)


def _kinds(names: list[Name]) -> set[tuple[str, bool, bool]]:
    return {(name.measure, name.negated, name.percent) for name in names}


def _best_of_each(names: list[Name]) -> list[Name]:
    """For each learner and metric: test scores before validation scores, and folds before their mean."""
    best: dict[tuple[str, str], tuple[int, bool]] = {}
    for name in names:
        key, rank = (name.subject, name.measure), (name.side, bool(name.repeat))
        best[key] = max(best.get(key, rank), rank)
    return [name for name in names if (name.side, bool(name.repeat)) == best[name.subject, name.measure]]


def _settings(values: pd.DataFrame, size: str) -> set[str]:
    """Where sizes repeat, the columns whose few values come back at each, as a learning rate's do."""
    sizes = values[size].to_numpy()
    count = len(np.unique(sizes))
    columns = zip(values, values.to_numpy().T, strict=True) if 1 < count < len(sizes) else ()
    return {
        name for name, cells in columns if len(np.unique(sizes + 1j * cells)) >= 0.75 * len(np.unique(cells)) * count
    }


def _looks_like(name: Name, score: Name, values: pd.DataFrame, size: str) -> bool:
    """Its values are of the same size, and move the same way."""
    pair = values[[score.text, name.text]]
    first, second = pair.abs().median()
    trends = np.sign(pair.rank().apply(lambda ranks: ranks.cov(values[size].rank(), min_periods=2)))
    return bool(first / 2 < second < 2 * first and (first > 1) == (second > 1) and trends.nunique() == 1)


def _partner(score: Name, others: list[Name], train: bool) -> str | None:
    """The training score, or else the standard error, of this very score."""
    for name in others:
        if train:
            fits = name.side == TRAIN and name.statistic in ("", "mean") and name.measure in (score.measure, "")
        else:
            fits = (
                name.statistic == "stderr" and name.side in (UNSAID, score.side) and name.measure in (score.measure, "")
            )
        if fits and name.repeat == score.repeat and name.text != score.text:
            return name.text
    return None
