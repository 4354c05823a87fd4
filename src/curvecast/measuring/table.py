"""A user's rows in any form, with what ties them together, and as each kind of learner gets them."""

import warnings
from collections.abc import Hashable
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse, vstack

from curvecast._helpers.arrays import Array
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.measuring.preparation import with_dates_as_numbers
from curvecast.measuring.probes import Probe
from curvecast.measuring.sample import check_enough
from curvecast.measuring.ties import Ties, could_be_the_rows_time, find_ties
from curvecast.reading.account import listed
from curvecast.reading.features import kind_of, names_each_row, typed
from curvecast.reading.rows import check_labels, labels_in, read_rows
from curvecast.reading.words import column_named


@dataclass(frozen=True)
class Table:
    as_given: Any  # for a pipeline
    features: Any  # typed, for any other learner
    labels: Array
    ties: Ties
    fixed_test: Array  # the last rows, if a test set was given
    reading: str


def read_table(
    data: Any,
    label: Any,
    classes: bool,
    group: Any = None,
    time: Any = None,
    independent: bool = False,
    test: Any = None,
) -> Table:
    given, labels, test_rows = (_with_label_column if isinstance(label, str) else _with_labels)(
        data, label, classes, test
    )
    check_enough(labels)
    table = typed(_as_frame(given))
    group, time = _column(group, table, "group"), _column(time, table, "time")
    from_a_file = isinstance(data, str | PathLike)
    if from_a_file:
        given = table

    counters = [name for name, cells in table.items() if names_each_row(cells) and not could_be_the_rows_time(cells)]
    counters = counters if len(counters) < table.shape[1] else []
    ties = find_ties(Probe(table.drop(columns=counters), labels, classes), group, time, independent)
    if counters:
        message = f"{listed(repr(str(name)) for name in counters)}: this only numbers the rows, so it is left out."
        warnings.warn(message, CurvecastWarning, stacklevel=2)
    unused = [*counters, *ties.identifiers]
    if unused and len(unused) == table.shape[1]:
        raise CurvecastError(f"There is no column to learn from, apart from {listed(unused)}.")

    if not hasattr(given, "columns"):  # an array is the caller's to prepare
        features = given[:, ~table.columns.isin(unused)] if unused else given
    else:
        features = with_dates_as_numbers(table.drop(columns=unused)).rename(columns=str)
    fixed_test = np.arange(len(labels) - test_rows, len(labels))
    scrambled = _with_scrambled(
        given, [table.columns.get_loc(name) for name in counters if _tells(table[name], labels)]
    )
    return Table(scrambled, features, labels, ties, fixed_test, _reading(table, unused, len(labels)))


def _with_label_column(data: Any, label: str, classes: bool, test: Any) -> tuple[Any, Array, int]:
    sources = [
        source if isinstance(source, str | PathLike) else _as_frame(source)
        for source in (data, test)
        if source is not None
    ]
    if isinstance(sources[0], pd.DataFrame) and not hasattr(data, "columns"):
        raise CurvecastError(
            "With the name of a label column, give a path or a DataFrame; with an array, give the labels."
        )
    first, *others = (read_rows(source, label) for source in sources)
    for other in others:
        if missing := list(first.columns.difference(other.columns)):
            raise CurvecastError(f"The test set lacks the columns {listed(missing)}.")
    rows = pd.concat([first, *(other[first.columns] for other in others)])
    labels = labels_in(rows.pop(label), classes)
    if not isinstance(data, str | PathLike | pd.DataFrame):
        import narwhals

        native = narwhals.get_native_namespace(narwhals.from_native(data))
        whole = not others and len(rows) == len(data) and label in data.columns
        rows = narwhals.from_native(data).drop(label).to_native() if whole else native.from_pandas(rows)
    return rows, labels, sum(map(len, others))


def _with_labels(data: Any, labels: Any, classes: bool, test: Any) -> tuple[Any, Array, int]:
    if labels is None or (test is not None and not (isinstance(test, tuple) and len(test) == 2)):
        raise CurvecastError(
            "Give the label's column or the labels; and with labels, a test set as (features, labels)."
        )
    pairs = [(data, labels), *([] if test is None else [test])]
    parts = [
        rows.tocsr() if issparse(rows) else rows if hasattr(rows, "shape") else np.asarray(rows) for rows, _ in pairs
    ]
    features = parts[0] if test is None else _stacked(parts)
    labels = np.concatenate([np.atleast_1d(np.squeeze(np.asarray(labels))) for _, labels in pairs])
    if len(labels) != features.shape[0]:
        raise CurvecastError(f"There are {features.shape[0]} rows of features and {len(labels)} labels.")
    check_labels(labels, "the labels", classes)
    return features, labels, len(labels) - parts[0].shape[0]


def _stacked(parts: list[Any]) -> Any:
    if isinstance(parts[0], np.ndarray) or issparse(parts[0]):
        return vstack(parts, "csr") if issparse(parts[0]) else np.concatenate(parts)
    return pd.concat(parts) if isinstance(parts[0], pd.DataFrame | pd.Series) else parts[0].vstack(parts[1])


def _as_frame(features: Any) -> pd.DataFrame:
    """For looking at. What is no table, as images or a sparse matrix are, has no columns here."""
    if isinstance(features, pd.DataFrame):
        return features
    if hasattr(features, "columns"):
        import narwhals

        return narwhals.from_native(features).to_pandas()
    is_a_table = isinstance(features, np.ndarray | pd.Series) and features.ndim <= 2
    return pd.DataFrame(features) if is_a_table else pd.DataFrame(index=range(np.shape(features)[0]))


def _column(given: Any, table: pd.DataFrame, role: str) -> pd.Series | None:
    """From a column's name, or a value for each row."""
    if given is None or isinstance(given, str):
        return None if given is None else table[column_named(given, table.columns)]
    return typed(pd.DataFrame({f"the {role}": np.asarray(given)})).iloc[:, 0]


def _tells(cells: pd.Series, labels: Array) -> bool:
    """Rows that are next to each other in it have like labels."""
    ranks = pd.Series(labels).rank().iloc[np.argsort(cells.rank().to_numpy())].reset_index(drop=True)
    return bool(ranks.autocorr() > 4 / np.sqrt(len(labels)))


def _with_scrambled(features: Any, places: list[int]) -> Any:
    """A pipeline may name any column, so a counter that gives the label away stays, but in a random order."""
    order = np.random.default_rng(0).permutation(features.shape[0])
    for place in places:
        if isinstance(features, pd.DataFrame):
            features = features.copy()
            features.isetitem(place, features.iloc[order, place].array)
        elif isinstance(features, np.ndarray):
            features = features.copy()
            features[:, place] = features[order, place]
        else:
            features = features.with_columns(features[order, place])
    return features


def _reading(table: pd.DataFrame, unused: list[Hashable], rows: int) -> str:
    kinds: dict[str, list[Hashable]] = {}
    for name, cells in table.items():
        kinds.setdefault("not used" if name in unused else kind_of(cells), []).append(name)
    parts = [f"{kind.capitalize()}: {listed(names)}." for kind, names in kinds.items()]
    gaps = list(table.columns[table.isna().any()])
    return " ".join([f"Read {rows:,} rows.", *parts, *([f"With gaps or stray words: {listed(gaps)}."] if gaps else [])])
