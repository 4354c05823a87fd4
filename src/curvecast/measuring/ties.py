"""What ties rows together, so that a random split would put near-answers into the training rows."""

import shlex
import warnings
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from curvecast._helpers.arrays import Array
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.measuring.probes import Probe
from curvecast.reading.features import DATES, NUMBERS, TEXTS, is_named_as_an_identifier, kind_of
from curvecast.reading.words import word_set, words_of

ENTITIES = word_set("patient subject participant person user customer client speaker student donor animal household")
OF_AN_ENTITY = word_set("name number no nr num code key")
PERIODS = word_set("time timestamp date day week month quarter year period")
NOT_THE_ROWS_OWN = word_set("birth born dob birthday birthdate built founded")
FEWEST_GROUPS, MANY_GROUPS, SMALL_GROUP = 5, 15, 8
LARGEST_GROUP = 0.15  # of the rows
MOST_PROBED = 8  # columns
OTHERWISE = "If the rows are independent, give --independent."


@dataclass(frozen=True)
class Ties:
    """`units` numbers the sets of rows that stay on one side. They are whole groups, or else only copies."""

    units: Array
    grouped: bool = False
    times: Array | None = None
    identifiers: tuple[Hashable, ...] = ()  # columns that name the groups, and so say nothing about new ones

    @property
    def any(self) -> bool:
        return self.times is not None or self.units.max() + 1 < len(self.units)


def find_ties(probe: Probe, group: pd.Series | None, time: pd.Series | None, independent: bool) -> Ties:
    """Whatever is not given is looked for, unless the user vouches that the rows are independent."""
    table = probe.table if group is None else probe.table.drop(columns=group.name, errors="ignore")
    for given in (group, time):
        if given is not None and len(given) != len(table):
            raise CurvecastError(f"There are {len(table):,} rows, and {len(given):,} values of {given.name}.")
    if time is None and not independent:
        time = _time_that_matters(probe)
    if group is None and not independent:
        group = _group_that_matters(probe, [] if time is None else [time.name])
    identifiers = () if group is None or group.name not in probe.table else (group.name,)
    units = np.arange(len(table)) if group is None else _codes(group)
    if not independent:
        units = _with_copies(units, table)
    if units.max() + 1 < FEWEST_GROUPS:
        raise CurvecastError(f"The rows make only {units.max() + 1} groups, and a curve needs {FEWEST_GROUPS}.")
    return Ties(units, group is not None, None if time is None else _ranks(time), identifiers)


def _ranks(time: pd.Series) -> Array:
    if kind_of(time) not in (NUMBERS, DATES) or time.isna().mean() > 0.5:
        raise CurvecastError(f"{time.name!r} must hold dates or numbers, to put the rows in order.")
    return time.rank(method="dense", na_option="bottom").to_numpy()  # a row without a time is never trained on


def _codes(cells: pd.Series) -> Array:
    """A row without a value stands alone."""
    codes = pd.factorize(cells)[0]
    return np.where(codes < 0, codes.max() + np.cumsum(codes < 0), codes)


def _say(message: str) -> None:
    warnings.warn(message, CurvecastWarning, stacklevel=2)


def _with_copies(units: Array, table: pd.DataFrame) -> Array:
    """Equal rows are copies, unless the columns have so few values that new rows will be equal to old ones too."""
    rows = pd.factorize(pd.util.hash_pandas_object(table, index=False))[0] if table.shape[1] else units
    if not table.shape[1] or rows.max() + 1 == len(rows):
        return units
    by_chance = np.prod([_chance_of_equal(cells) for _, cells in table.items()])
    twins = np.bincount(rows)[rows].mean() - 1
    if by_chance * len(rows) > twins / 20:
        return units
    links = coo_array((np.ones(len(rows)), (units, len(rows) + rows)), shape=(2 * len(rows),) * 2)
    joined = pd.factorize(connected_components(links, directed=False)[1][units])[0]
    if joined.max() + 1 < FEWEST_GROUPS:
        return units
    if joined.max() < units.max():
        _say(f"{len(rows) - rows.max() - 1:,} rows are copies of others, and stay on their side of each split.")
    return joined


def _group_that_matters(probe: Probe, excluded: list[Hashable]) -> pd.Series | None:
    repeating = {
        name: codes
        for name, cells in probe.table.items()
        if name not in excluded and probe.table.shape[1] > 1 and _could_be_a_name(cells)
        if FEWEST_GROUPS <= (codes := _codes(cells)).max() + 1 < 0.98 * len(codes)
    }
    named = [name for name, codes in repeating.items() if _names_an_entity(name, codes.max() + 1)]
    shares = {
        name: probe.share_explained(codes)
        for name, codes in repeating.items()
        if name in named or codes.max() >= MANY_GROUPS
    }
    for name in sorted(named, key=lambda name: (-round(shares[name], 1), repeating[name].max()))[:1]:
        _say(f"{name!r} repeats, so each of its {repeating[name].max() + 1:,} groups stays on one side. {OTHERWISE}")
        return probe.table[name]
    for name in sorted(shares, key=shares.__getitem__, reverse=True)[:MOST_PROBED]:
        if _ties_rows(probe, name, repeating[name], shares[name]):
            _say(f"Rows of one {name!r} give each other's labels away, so they stay on one side. {OTHERWISE}")
            return probe.table[name]
    return None


def _chance_of_equal(cells: pd.Series) -> float:
    return 0.0 if kind_of(cells) == TEXTS else (cells.value_counts(normalize=True, dropna=False) ** 2).sum()


def _could_be_a_name(cells: pd.Series) -> bool:
    """A whole number, or a few words."""
    if cells.dtype.kind == "O":
        return bool(cells[:1000].dropna().astype(str).str.count(" ").median() < 3)
    return cells.dtype.kind in "iu" or (cells.dtype.kind == "f" and not (cells.to_numpy()[:1000] % 1 > 0).any())


def _names_an_entity(name: Hashable, count: int) -> bool:
    """`class_id` with a handful of values is a category."""
    words = [word for word in words_of(name) if word not in OF_AN_ENTITY | {"id"}]
    return (len(words) == 1 and words[0] in ENTITIES) or (count >= MANY_GROUPS and is_named_as_an_identifier(name))


def _ties_rows(probe: Probe, name: Hashable, codes: Array, share: float) -> bool:
    """An ordinary category may say much about the label too. But it has many rows, in no order, and unlike."""
    cells, counts = probe.table[name], np.bincount(codes)
    by_chance = np.sqrt(2 / (len(codes) * (counts.mean() - 1)))  # the standard error of `share`
    if share < 3 * by_chance or counts.max() > LARGEST_GROUP * len(codes):
        return False
    in_blocks, equal = np.count_nonzero(np.diff(codes)) < 1.2 * len(counts), counts.std() < 0.2 * np.sqrt(counts.mean())
    if kind_of(cells) == NUMBERS and not equal and probe.is_smooth_in(cells):  # a quantity, or sorted by the label
        return bool(in_blocks) and probe.others_give_it_away(name, codes)
    by_design = in_blocks and counts.std() < 0.25 * counts.mean() and counts.mean() <= 3 * SMALL_GROUP
    looks_like_a_name = in_blocks or equal or counts.mean() <= SMALL_GROUP
    return bool(by_design or (share > 0.6 and looks_like_a_name)) or probe.others_give_it_away(name, codes)


def _time_that_matters(probe: Probe) -> pd.Series | None:
    columns = [cells for _, cells in probe.table.items() if could_be_the_rows_time(cells)]
    for cells in sorted(columns, key=lambda cells: (not _is_in_order(cells), kind_of(cells) != DATES))[:2]:
        if not probe.the_future_is_harder(cells):
            continue
        if not _is_in_order(cells):
            raise CurvecastError(
                f"Rows are easier to predict from others of the same period in {cells.name!r}. If new rows will be "
                f"later ones, give --time {shlex.quote(str(cells.name))}. {OTHERWISE}"
            )
        _say(f"Later rows are harder to predict, so training rows are earlier in {cells.name!r}. {OTHERWISE}")
        return cells
    return None


def could_be_the_rows_time(cells: pd.Series) -> bool:
    words = set(words_of(cells.name))
    if words & NOT_THE_ROWS_OWN:
        return False
    is_time = cells.dtype.kind == "M" or (cells.dtype.kind != "O" and bool(words & PERIODS) and _is_in_order(cells))
    return is_time and cells.nunique() >= 10


def _is_in_order(cells: pd.Series) -> bool:
    """Throughout, or within each of some blocks of rows."""
    steps = np.sign(np.diff(cells.rank().dropna()))
    return bool(abs(steps.sum()) > 0.8 * np.count_nonzero(steps))
