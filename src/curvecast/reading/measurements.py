"""From the table's cells to a row for each measurement."""

import re

import numpy as np
import pandas as pd

from curvecast.exceptions import CurvecastError
from curvecast.reading.account import Account, refuse
from curvecast.reading.numbers import (
    Numbers,
    decimal_mark,
    is_number,
    plain_numbers,
    read_numbers,
    stacked,
    without_spread,
)
from curvecast.reading.options import Options
from curvecast.reading.score_columns import ScoreColumn
from curvecast.reading.sizes import FROM_THE_TOP, read_sizes

SUMMARIES = r"(?i:(grand |sub)?(totals?|sum|mean|average|avg|median|std|sd)( (\W|of |over |across |all\b).*)?:?)"
EDGE = 10  # rows


def without_notes(table: pd.DataFrame, account: Account) -> pd.DataFrame:
    """Units right under the header, and totals or footnotes at the very end, are not measurements."""
    edge = table.iloc[[0, *range(len(table))[-EDGE:]]]
    has_number = edge.select_dtypes("number").notna().to_numpy().any(axis=1)
    if not has_number.all():
        has_number = is_number(without_spread(stacked(edge))[0]).to_numpy(bool).reshape(-1, len(edge)).any(axis=0)
    first_cells = [str(cell).strip(" *") for cell in edge.iloc[:, 0]]
    # A learner may be called `mean`; a summary has one row.
    is_summary = [bool(re.fullmatch(SUMMARIES, cell)) and first_cells[1:].count(cell) == 1 for cell in first_cells]
    notes = ~has_number | is_summary
    kept = table.iloc[int(not has_number[0]) : len(table) - np.cumprod(notes[:0:-1]).sum()]
    if kept.empty:
        raise CurvecastError("has no numbers below its header.")
    account.leave_out(table.index.difference(kept.index), "of notes or totals", "not a measurement, so left out")
    return kept


def measurements(
    table: pd.DataFrame, size: str, columns: list[ScoreColumn], options: Options, account: Account
) -> tuple[pd.DataFrame, str]:
    """The measurements, and the sizes' unit.

    `at` is each one's position in the table, and `row` and `column` say where the user finds it. `repeat` tells folds
    that stand side by side apart.
    """
    names = [column.name.text for column in columns]
    cells = stacked(table[names])
    decimal = options.decimal or decimal_mark(cells) or decimal_mark(table[size])
    sizes, unit = read_sizes(table[size], options, decimal)
    scores, spreads = _numbers(table, names, decimal)
    at, which = np.tile(np.arange(len(table)), len(columns)), np.repeat(np.arange(len(columns)), len(table))
    rows = pd.DataFrame(
        {
            "at": at,
            "row": table.index.to_numpy()[at],
            "column": pd.Categorical.from_codes(which, names),
            "repeat": pd.factorize(np.array([column.name.repeat for column in columns]))[0][which],
            "size": sizes.to_numpy()[at],
            "score": scores.values,
            "percent": scores.percent,
            "train_score": _partners(table, [column.train for column in columns], decimal),
            "stderr": _partners(table, [column.stderr for column in columns], decimal),
        }
    )
    if spreads is not None and columns[0].name.inline == "stderr":
        rows["stderr"] = read_numbers(spreads, decimal=decimal, place=lambda at: f"row {rows['row'][at]}").values
    elif spreads is not None and (spreads != "").any():
        account.remarks.append("The spread after each score is not used.")
    account.used |= {size, *names, *(name for column in columns for name in (column.train, column.stderr) if name)}

    scored = rows.dropna(subset="score")
    if scored.empty:
        raise CurvecastError(f"has no scores in column {names[0]!r}.")
    without_score = np.setdiff1d(table.index, scored["row"], assume_unique=table.index.is_unique)
    account.leave_out(without_score, "without a score", "no score, so left out" if len(names) == 1 else None)
    at_zero = scored["size"] == 0
    if size == FROM_THE_TOP and at_zero.any():
        account.left_out.append("size 0")
    else:
        account.leave_out(scored["row"][at_zero], "at size 0")
    bad = ~(scored["size"] >= 0) | at_zero.all()
    refuse(scored[bad].assign(column=size), "a size must be a number above 0. Correct it, or delete the row")
    return scored[~at_zero], unit


def _numbers(table: pd.DataFrame, names: list[str], decimal: str | None) -> tuple[Numbers, pd.Series | None]:
    """The columns' numbers, stacked; and each cell's spread, if there is text to hold one."""

    def place(at: int) -> str:
        return f"row {table.index[at % len(table)]}, column {names[at // len(table)]!r}"

    cells = stacked(table[names])
    if decimal != "," and (plain := plain_numbers(cells)) is not None:
        return Numbers(plain, pd.Series(False, plain.index)), None
    cells, spreads = without_spread(cells)
    return read_numbers(cells, decimal=decimal, place=place), spreads


def _partners(table: pd.DataFrame, names: list[str | None], decimal: str | None) -> np.ndarray:
    """Stacked like the scores, with NaN for a score that has no such column."""
    values, present = np.full((len(names), len(table)), np.nan), [name for name in names if name]
    if present:
        numbers = _numbers(table, present, decimal)[0].values.to_numpy()
        values[[name is not None for name in names]] = numbers.reshape(len(present), -1)
    return values.ravel()
