"""JSON, or a dict, as one table: keys become columns or names, and lists become rows."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from curvecast.exceptions import CurvecastError
from curvecast.reading.names import parse
from curvecast.reading.sizes import size_name


def flatten(value: Any) -> pd.DataFrame:
    if isinstance(value, Mapping) and {"columns", "data"} <= set(value):  # as pandas writes with orient="split"
        return pd.DataFrame(value["data"], columns=value["columns"]).rename(columns=str)
    if isinstance(value, Mapping) or _is_records(value):
        return with_lists_as_rows(_table(value, "", {}))
    if _is_list(value) and all(map(_is_list, value)):
        return pd.DataFrame(value, dtype=object)  # rows of cells, the header among them
    raise CurvecastError("holds no table. Give records, or a list for each column.")


def with_lists_as_rows(table: pd.DataFrame) -> pd.DataFrame:
    """A cell that lists folds, sizes or records gives a row to each. A list of settings stays one cell, as text."""
    while lists := [
        name for name, kind in table.dtypes.items() if kind == np.dtype(object) and _holds_lists(table[name])
    ]:
        has_plain_scores = any(parse(name).metric for name in table.columns.difference(lists))
        spread = [name for name in lists if _holds_measurements(table[name], has_plain_scores)]
        table = table.assign(**{name: table[name].map(str) for name in lists if name not in spread})
        rows = []
        for row in table.to_dict("records") if spread else ():
            lengthwise = {name: row[name] if _is_list(row[name]) else [row[name]] for name in spread}
            rows += [
                _with_items(row, dict(zip(spread, items, strict=True))) for items in zip_longest(*lengthwise.values())
            ]
        table = pd.json_normalize(rows) if spread else table
    return table


def _with_items(row: dict[str, Any], items: dict[str, Any]) -> dict[str, Any]:
    """A record's fields keep their list's name in front only if that says something, or if they would clash."""
    row = {name: cell for name, cell in row.items() if name not in items}
    for name, item in items.items():
        stands_alone = isinstance(item, Mapping) and len(items) == 1 and parse(name).subject and not {*item} & {*row}
        row |= item if stands_alone else {name: item}
    return row


def _table(value: Any, key: str, beside: dict[str, Any]) -> pd.DataFrame:
    """`beside` are lists that stand higher up, such as the sizes that all learners share."""
    if _is_records(value):
        is_flat = not any(isinstance(item, Mapping) for record in value for item in record.values())
        table = pd.DataFrame(value) if is_flat else pd.json_normalize(value)
        return _with_columns(table.rename(columns=str), beside)
    if not isinstance(value, Mapping):
        return pd.DataFrame({"score": list(value) if _is_list(value) else [value]})
    if _is_indexed(value):
        return _table(list(value.values()), key, beside)
    if value and all(re.fullmatch(r"[\d.]+[%kKM]?", str(name)) for name in value):
        return _stack({name: _table(item, "", {}) for name, item in value.items()}, "size")

    items = {str(name): list(item.values()) if _is_indexed(item) else item for name, item in value.items()}
    children = {name: item for name, item in items.items() if isinstance(item, Mapping) or _is_records(item)}
    lists = beside | {name: item for name, item in items.items() if name not in children and _is_list(item)}
    tables = {name: _table(item, name, lists) for name, item in children.items()}
    if len(tables) > 1 and len({frozenset(table) for table in tables.values()}) == 1:
        table = _stack(tables, key or "name")
    elif tables:
        table = _joined(tables, children, lists)
    else:
        table = _side_by_side(lists)
    return table.assign(**{name: item for name, item in items.items() if name not in {*children, *lists, *table}})


def _stack(tables: dict[Any, pd.DataFrame], label: str) -> pd.DataFrame:
    """Tables of the same columns, one below the other, with their keys in a further column."""
    while any(label in table for table in tables.values()):
        label += " key"
    return pd.concat([table.assign(**{label: name}) for name, table in tables.items()], ignore_index=True)


def _joined(tables: dict[str, pd.DataFrame], children: dict[str, Any], lists: dict[str, Any]) -> pd.DataFrame:
    """The longest table. One as long stands beside it, a single row applies to all its rows, and others are text."""
    longest = max(tables.values(), key=len)
    columns = {}
    for key, table in tables.items():
        if len(table) not in (1, len(longest)):
            columns[key] = pd.Series(f"{len(table)} other rows", longest.index)
            continue
        for name, values in table.items():
            # The key says something only if it names a metric or a side, as in {"accuracy": {"forest": […]}}.
            prefixed = name not in lists and (name in columns or not parse(key).subject) and not size_name(name)
            full = f"{key} {name}" if prefixed and isinstance(children[key], Mapping) else name
            columns[full] = values if len(table) == len(longest) else pd.Series([values[0]] * len(longest))
    return pd.DataFrame(columns)


def _side_by_side(lists: dict[str, Any]) -> pd.DataFrame:
    lengths = {len(values) for name, values in lists.items() if size_name(name)}
    columns = {}
    for name, values in lists.items():
        by_fold = len(values) not in lengths and all(_is_list(fold) and len(fold) in lengths for fold in values)
        is_flat = isinstance(values, pd.Series) or (isinstance(values, np.ndarray) and values.ndim == 1)
        columns[name] = pd.Series(values if is_flat else list(zip(*values, strict=True) if by_fold else values))
    return pd.DataFrame(columns, None if columns else [0])


def _with_columns(table: pd.DataFrame, lists: dict[str, Any]) -> pd.DataFrame:
    has_sizes = any(map(size_name, table))
    fitting = {name: list(values) for name, values in lists.items() if len(values) == len(table) and name not in table}
    return table if has_sizes else table.assign(**fitting)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range | pd.Series | pd.Index) or getattr(value, "ndim", 0) > 0


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, Mapping) for item in value)


def _is_indexed(value: Any) -> bool:
    """Its keys only number its items, as where pandas writes a column or a row."""
    return isinstance(value, Mapping) and bool(value) and list(map(str, value)) == list(map(str, range(len(value))))


def _holds_lists(cells: pd.Series) -> bool:
    return pd.api.types.infer_dtype(cells) == "mixed" and any(map(_is_list, cells))


def _holds_measurements(cells: pd.Series, has_plain_scores: bool) -> bool:
    first = next((item for cell in cells if _is_list(cell) for item in cell), None)
    if isinstance(first, Mapping | str):
        return isinstance(first, Mapping)
    return bool(size_name(cells.name) or not parse(cells.name).subject or not has_plain_scores)
