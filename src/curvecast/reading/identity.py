"""Which measurements make one curve. Rows are repeats only if nothing but a seed or a fold tells them apart."""

import re

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.reading.account import Account, listed, option, refuse
from curvecast.reading.labels import read_labels
from curvecast.reading.names import parse
from curvecast.reading.numbers import clean_text, plain_numbers
from curvecast.reading.roles import Roles
from curvecast.reading.score_columns import ScoreColumn

CROSSED = 0.75  # a setting's values appear together at this share of the points
POINT, RUN = ["curve", "size"], ["curve", "size", "repeat"]


def with_curves(
    rows: pd.DataFrame, table: pd.DataFrame, size: str, roles: Roles, columns: list[ScoreColumn], account: Account
) -> pd.DataFrame:
    """The rows with their `dataset` and `learner`, and a number for each `curve`."""
    rows = _named(rows, table, size, roles, columns, account)
    for name in roles.repeats:
        rows["repeat"] = _combined(rows["repeat"], _codes(table[name], rows))
    account.used |= set(roles.repeats)
    steps = {name: _codes(table[name], rows) for name in roles.progress}
    rows["run"] = rows["repeat"]
    for step in steps.values():
        rows["repeat"] = _combined(rows["repeat"], step)

    others = {name: _codes(table[name], rows) for name in roles.others if name not in account.used}
    others = {name: codes for name, codes in others.items() if codes.max() > 0}
    rows = _split_by_settings(rows, table, others, account)
    _ask_about_the_rest(
        rows, {name: codes for name, codes in others.items() if name not in account.used}, table, account
    )
    rows["repeat"] = rows.pop("run")
    for name in roles.progress:
        rows = _at_the_last_step(rows, table[name], account)
    return rows


def _named(
    rows: pd.DataFrame, table: pd.DataFrame, size: str, roles: Roles, columns: list[ScoreColumn], account: Account
) -> pd.DataFrame:
    """By the columns of learners and datasets, and by the names of the scores' columns."""
    rows = rows.reset_index(drop=True)
    for role, name in (("dataset", roles.dataset), ("learner", roles.learner)):
        rows[role] = read_labels(table[name], table[size]).array.take(rows["at"]) if name else ""
        account.used |= {name} if name else set()
    if any(column.learner for column in columns):
        own = pd.Series([column.learner for column in columns]).array.take(rows["column"].cat.codes)
        rows["learner"] = (rows["learner"] + " " + own).str.strip()
    rows["curve"] = rows.groupby(["dataset", "learner"], sort=False).ngroup()
    if roles.learner and (rows["learner"] == "").all():
        repeated = rows[rows.duplicated([*POINT, "column"])].assign(column=roles.learner)
        refuse(repeated, "sizes repeat, and no learner is named. Name them, or delete the column")
    if roles.learner:
        rows = _without_names_of_runs(rows, table[size], roles.learner, account)
    return rows


def _without_names_of_runs(rows: pd.DataFrame, sizes: pd.Series, column: str, account: Account) -> pd.DataFrame:
    """Where each name has one size, it names a run. `oak-100` and `oak-200` are then one learner, `oak`."""
    if rows["size"].nunique() == 1 or rows.groupby("curve")["size"].nunique().max() > 1:
        return rows
    stripped = [
        re.sub(
            rf"[\W_]*(?:n=?)?(?<![\d.])(?:{re.escape(text)}|{size:.0f}|{size / 1000:g}[kK])(?!\d)", "", name, count=1
        )
        for name, text, size in zip(
            rows["learner"], clean_text(sizes).to_numpy()[rows["at"]], rows["size"], strict=True
        )
    ]
    joined = rows.assign(learner=[name.strip(" -_") for name in stripped])
    joined["curve"] = joined.groupby(["dataset", "learner"], sort=False).ngroup()
    if joined.groupby("curve")["size"].nunique().min() > 1:
        account.remarks.append(f"The sizes within the names in {column} are not part of them.")
        return joined
    if rows.groupby("dataset")["size"].nunique().max() > 1:
        account.questions.append(
            f"has only one size for each name in column {column!r}. If they name runs of one learner, give "
            f"{option('ignore', column)}; if they are learners, {option('dataset', column)}."
        )
    return rows


def _split_by_settings(
    rows: pd.DataFrame, table: pd.DataFrame, others: dict[str, Array], account: Account
) -> pd.DataFrame:
    """A column whose values each have a curve of their own, such as a batch size, joins the learner's name."""
    recurring = [name for name, codes in others.items() if _each_value_has_a_curve(rows, codes)]
    settings = []
    for name in sorted(recurring, key=lambda name: -_crossing(rows, others[name], RUN)):
        is_text = plain_numbers(table[name]) is None
        if _each_value_has_a_curve(rows, others[name]) and _is_a_setting(rows, others[name], is_text):
            values = clean_text(table[name]).to_numpy()[rows["at"]]
            rows["learner"] = (rows["learner"] + " " + (values if is_text else f"{name}=" + values)).str.strip()
            rows["curve"] = _combined(rows["curve"], others[name])
            settings.append(name)
    if settings:
        account.used |= set(settings)
        account.remarks.append(f"Curves are also told apart by {listed(settings)}.")
    return rows


def _is_a_setting(rows: pd.DataFrame, codes: Array, is_text: bool) -> bool:
    """And not an outcome that happens to recur, such as the number of epochs that a run needed."""
    if _varies_within(rows, codes, RUN):
        return is_text or _crossing(rows, codes, RUN) >= CROSSED
    if _varies_within(rows, codes, POINT):
        return not _varies_within(rows, codes, ["curve", "run"])
    spans = _scored(rows, codes).groupby(["curve", "value"])["size"].agg(["min", "max"]).sort_values(["curve", "min"])
    return is_text and bool((spans["min"] < spans.groupby("curve")["max"].shift()).any())


def _ask_about_the_rest(rows: pd.DataFrame, others: dict[str, Array], table: pd.DataFrame, account: Account) -> None:
    """Whatever else tells rows of one run apart; and names that change along a curve."""
    has_twins = bool(others) and rows.dropna(subset="score").duplicated(RUN).any()
    doubtful = []
    for name, codes in others.items():
        is_text = plain_numbers(table[name]) is None
        is_a_measure = not is_text and not parse(name).subject
        tells_apart = has_twins and not is_a_measure and _varies_within(rows, codes, RUN)
        if tells_apart or (is_text and _changes_along_a_curve(rows, codes, table[name])):
            doubtful.append(name)
    if doubtful:
        first = doubtful[0]
        value = next(filter(None, clean_text(table[first])), "")
        account.questions.append(
            f"has rows of one curve that differ in {listed(map(repr, doubtful))}. If that means nothing, give "
            f"{' '.join(option('ignore', name) for name in doubtful)}. Otherwise keep some rows, as in "
            f"{option('where', f'{first}={value}')}, or make a curve of each value with {option('learner', first)}."
        )


def _changes_along_a_curve(rows: pd.DataFrame, codes: Array, cells: pd.Series) -> bool:
    """Some value stands for several sizes and another for others, and none is empty."""
    if (
        _varies_within(rows, codes, POINT)
        or not _varies_within(rows, codes, ["curve"])
        or (clean_text(cells) == "").any()
    ):
        return False
    return bool(_scored(rows, codes).groupby(["curve", "value"])["size"].nunique().max() > 1)


def _at_the_last_step(rows: pd.DataFrame, cells: pd.Series, account: Account) -> pd.DataFrame:
    """A log has a row for each epoch of a run. The run's score is its last."""
    numbers = plain_numbers(cells)
    step = pd.Series((clean_text(cells) if numbers is None else numbers).to_numpy()[rows["at"]], rows.index)
    runs = step.groupby([rows[key] for key in RUN])
    if runs.nunique().max() < 2:
        return rows
    is_a_log = numbers is not None and (runs.min().nunique() == 1 or (runs.min() <= runs.max() / 2).all())
    if not is_a_log:
        account.questions.append(
            f"has several rows at one size, which differ in {cells.name!r}. If they are separate runs, give "
            f"{option('ignore', cells.name)}; otherwise choose, as in {option('where', f'{cells.name}={step.max()}')}."
        )
        return rows
    earlier = step < runs.transform("max")
    account.used.add(cells.name)
    account.leave_out(rows["row"][earlier], f"before each run's last {cells.name}")
    return rows[~earlier]


def _codes(cells: pd.Series, rows: pd.DataFrame) -> Array:
    return pd.factorize(pd.factorize(cells, use_na_sentinel=False)[0][rows["at"]])[0]


def _combined(first: pd.Series, second: Array) -> Array:
    return pd.factorize(first.to_numpy(np.int64) * (second.max() + 1) + second)[0]


def _scored(rows: pd.DataFrame, codes: Array) -> pd.DataFrame:
    return rows[[*RUN, "run"]].assign(value=codes)[rows["score"].notna()]


def _varies_within(rows: pd.DataFrame, codes: Array, keys: list[str]) -> bool:
    return bool(_scored(rows, codes).groupby(keys)["value"].nunique().max() > 1)


def _each_value_has_a_curve(rows: pd.DataFrame, codes: Array) -> bool:
    """It varies within some curve, and nearly every value comes back at another size."""
    if 2 * codes.max() >= len(codes) or not _varies_within(rows, codes, ["curve"]):
        return False
    return bool((_scored(rows, codes).groupby(["curve", "value"])["size"].nunique() > 1).mean() > 0.9)


def _crossing(rows: pd.DataFrame, codes: Array, keys: list[str]) -> float:
    """The share of a curve's values that appear together, on average over the groups of these keys."""
    scored = _scored(rows, codes)
    together = scored.groupby(keys)["value"].transform("nunique")
    return float((together / scored.groupby("curve")["value"].transform("nunique")).mean())
