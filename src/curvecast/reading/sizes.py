"""The sizes: which column or which names across the top hold them, and what they count."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from curvecast.curves import SHARE, UNITS_OF_TIME
from curvecast.reading.account import Account, listed, option
from curvecast.reading.names import PERCENT, REPEATS, parse
from curvecast.reading.numbers import (
    clean_text,
    is_number,
    numeric_columns,
    read_numbers,
    rough_numbers,
    stacked,
    without_spread,
)
from curvecast.reading.options import Options
from curvecast.reading.words import normalised, word_set, words_of

THINGS = word_set("examples images tokens words sentences documents patients subjects molecules shots labels pairs")
UNITS = {
    **dict.fromkeys(
        word_set("n size sizes sample samples rows anchor anchors instances observations obs points"), "rows"
    ),
    **{name: name for name in (*THINGS, *UNITS_OF_TIME)},
    "shot": "shots",
    **dict.fromkeys(word_set("fraction frac share portion proportion ratio") | PERCENT, SHARE),
}
FILLERS = word_set("train training set data dataset of num number no abs in count labelled labeled seen total used k")
MULTIPLES = {"k": 1e3, "thousands": 1e3, "m": 1e6, "millions": 1e6, "b": 1e9, "billions": 1e9}
LARGEST_SHARE = 10  # sizes that include a fraction are shares if none is above this
SIZE_IN_A_NAME = re.compile(r"(\D*?)(\d[\d,.]*(?:e\d+)? ?(?:%|[kKMB](?![a-z]))?)(\D*)")
FROM_THE_TOP, UNDER_THE_SIZES = "sizes across the top", "score"


@dataclass(frozen=True)
class SizeName:
    unit: str
    multiple: float
    rank: int  # a count goes before a time, and that before a share; and each for training before any other


@lru_cache(maxsize=2**16)
def size_name(name: str) -> SizeName | None:
    words = words_of(name)
    multiple = MULTIPLES.get(words[-1], 1) if len(words) > 1 else 1
    words = words[:-1] if multiple > 1 else words
    units = {UNITS[word] for word in words if word in UNITS}
    if not units or not set(words) <= {*UNITS, *FILLERS}:
        return None
    unit = SHARE if SHARE in units else min(units - {"rows"}, default="rows")
    kind = 0 if unit == SHARE else 1 if unit in UNITS_OF_TIME else 2
    return SizeName(unit, multiple, 2 * kind + bool({"train", "training"} & set(words)))


def sizes_across(names: list[str]) -> dict[str, str]:
    """The names that are sizes, such as `10%`, `n=200` or `16_train`, each with its number."""
    groups: dict[tuple[str, str], dict[str, str]] = {}
    for name in names:
        match = SIZE_IN_A_NAME.fullmatch(normalised(name))
        if match and set(words_of(f"{match[1]} {match[3]}")) <= {*UNITS, *FILLERS}:
            groups.setdefault((match[1], match[3].rstrip("s")), {})[name] = match[2]
    found = max(groups.values(), key=len, default={})
    numbers = pd.to_numeric(list(found.values()), errors="coerce")
    only_numbered = len(found) > 2 and (np.diff(numbers) == 1).all()
    return found if len(found) > 1 and not only_numbered else {}


def find_header(top: list[list[str]], size: str | None) -> int | None:
    """The first row that names a column of sizes; or else the first of the fullest that are text, or sizes across."""
    rows = [[cell for cell in row if cell] for row in top]
    for place, row in enumerate(rows):
        is_title = len(row) < 2 or (len(row) == 2 and is_number(pd.Series(row)).any())
        named = (cell for cell in row if not cell[0].isdigit())
        if not is_title and any(words_of(cell) == words_of(size) if size else size_name(cell) for cell in named):
            return place
    for place, row in enumerate(rows[:-1]):
        numbers = is_number(pd.Series(top[place]))
        could_be = (len(row) > 1 and not numbers.any()) or (not numbers[0] and sizes_across(row))
        if could_be and len(row) >= max(map(len, rows[place + 1 : place + 4])) - 1 > 0 and _numbers_follow(rows, place):
            return place
    return None


def _numbers_follow(rows: list[list[str]], place: int) -> bool:
    following = next((row for row in rows[place + 1 :] if row), [""])
    return bool(is_number(without_spread(pd.Series(following))[0]).any())


def with_size_column(table: pd.DataFrame, options: Options, account: Account) -> tuple[pd.DataFrame, str]:
    """The table with a row for each size, and the name of that column."""
    if options.size:
        return table, options.size
    free = [name for name in table if name not in options.columns]
    named = {name: found for name in free if (found := size_name(name))}
    columns = [name for name in named if _are_sizes(table[name])]
    across = sizes_across(free)
    if across and (not columns or len(across) > 2):
        if columns:
            account.questions.append(
                f"has sizes across the top, and the column {columns[0]!r} too. "
                f"Give {option('ignore', columns[0])} or {option('size', columns[0])}."
            )
        return _melted(table, across, account), FROM_THE_TOP
    varying = [name for name in columns if table[name].nunique() > 1] or columns
    best = [name for name in varying if named[name].rank == max(named[other].rank for other in varying)]
    if len(best) > 1:
        account.questions.append(
            f"has several columns that could be the size: {listed(best)}. Choose one, as in {option('size', best[0])}."
        )
    if best:
        return table, best[0]
    guess = _likeliest_size(table[free])
    account.questions.append(
        f"has no column of sizes among: {listed(table, 20)}. Name it, as in {option('size', guess)}."
    )
    return table, guess


def _are_sizes(cells: pd.Series) -> bool:
    return bool(numeric_columns(_without_unit(cells.head(1000))[0].to_frame()))


def _likeliest_size(table: pd.DataFrame) -> str:
    """To quote in the question: the column whose numbers lie furthest apart, whole ones first."""
    names = [name for name in numeric_columns(table) if not REPEATS & set(words_of(name)) and not parse(name).metric]
    if not names:
        return table.columns[0]
    values = rough_numbers(table[names])
    spans = (values.max() / values[values > 0].min()).fillna(0)
    return spans.mask((values % 1 > 0).any() | (values.min() == 0), np.log1p(spans) / 100).idxmax()


def _melted(table: pd.DataFrame, across: dict[str, str], account: Account) -> pd.DataFrame:
    others = table.drop(columns=list(across))
    corner = next((name for name in others if parse(name).metric and not numeric_columns(others[[name]])), None)
    rows = others.iloc[np.tile(np.arange(len(table)), len(across))].rename(columns={corner: "name"})
    unit = next((UNITS[word] for word in words_of(next(iter(across))) if word in UNITS and word != "%"), "")
    sizes = np.repeat([f"{number} {unit}".strip() for number in across.values()], len(table))
    account.used |= {*across, corner or ""}
    return rows.assign(**{FROM_THE_TOP: sizes, corner or UNDER_THE_SIZES: stacked(table[list(across)]).to_numpy()})


def read_sizes(cells: pd.Series, options: Options, decimal: str | None) -> tuple[pd.Series, str]:
    """The sizes and their unit, which the option gives, or else the cells, the name or the values."""
    cells, written = _without_unit(cells)
    if options.size and not _are_sizes(cells):
        cells = _within_text(cells)
    name = size_name(cells.name) or SizeName("rows", 1, 0)
    sizes = read_numbers(cells, counts=True, decimal=decimal)
    values = sizes.values * name.multiple / np.where(sizes.percent, 100, 1)
    unit = options.unit or written or name.unit
    unit = SHARE if sizes.percent.any() or UNITS.get(unit.lower().removesuffix("s")) == SHARE else unit
    if unit == SHARE:
        in_percent = values.max() > (1 if PERCENT & set(words_of(cells.name)) else LARGEST_SHARE)
        return values / 100 if in_percent and not sizes.percent.any() else values, SHARE
    smallest = values[values > 0].min()
    look_like_shares = values.max() <= 1 or (smallest < 1 and values.max() <= LARGEST_SHARE)
    return values, SHARE if unit == "rows" and not options.unit and look_like_shares else unit


def _within_text(cells: pd.Series) -> pd.Series:
    """`0.05x train` is 0.05, if only the number differs from cell to cell."""
    parts = clean_text(cells).astype(object).str.extract(f"^{SIZE_IN_A_NAME.pattern}$")
    return (
        parts[1].rename(cells.name) if len(parts[[0, 2]].drop_duplicates()) == 1 and parts[1].notna().all() else cells
    )


def _without_unit(cells: pd.Series) -> tuple[pd.Series, str | None]:
    """`100 images` is 100, if every cell that has a unit has this one."""
    if pd.api.types.is_numeric_dtype(cells) or not clean_text(cells.head(50)).str.contains(r"\d\W*[a-z]{3}|\*").any():
        return cells, None
    text = clean_text(cells).str.strip("*")
    words = text.str.extract(r"\d[ kKMB-]*([a-z]{3,})$")[0].dropna()
    units = {UNITS.get(word, UNITS.get(f"{word}s")) for word in words}
    if len(units) != 1 or None in units:
        return text, None
    return text.str.replace(r"[ -]*[a-z]{3,}$", "", regex=True), units.pop()
