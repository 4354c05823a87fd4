"""What the user says about the input, where it does not speak for itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pandas as pd

from curvecast.exceptions import CurvecastError, unknown
from curvecast.metrics import Better, Metric
from curvecast.reading.numbers import clean_text, plain_numbers
from curvecast.reading.words import column_named

Columns = str | Iterable[str]
Where = Mapping[str, Any] | str | Iterable[str]
ROLES = ("size", "learner", "dataset", "train", "stderr")


@dataclass(frozen=True)
class Options:
    metric: str | Metric | None = None
    better: Better | None = None
    unit: str | None = None
    decimal: str | None = None
    size: str | None = None
    learner: str | None = None
    dataset: str | None = None
    train: str | None = None
    stderr: str | None = None
    scores: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    where: dict[str, list[str]] = field(default_factory=dict)
    from_scikit_learn: bool = False  # where higher is always better

    def __post_init__(self) -> None:
        if self.better not in (None, "higher", "lower"):
            raise unknown("direction", self.better, ["higher", "lower"])
        if self.decimal not in (None, ".", ","):
            raise CurvecastError(f"The decimal mark is . or , and cannot be {self.decimal!r}.")

    @property
    def columns(self) -> set[str]:
        """Those that have been given a role."""
        return {getattr(self, role) for role in ROLES if getattr(self, role)} | {*self.scores, *self.ignore}

    def spelt_as_in(self, columns: pd.Index) -> "Options":
        find = partial(column_named, columns=columns)
        return replace(
            self,
            scores=tuple(map(find, self.scores)),
            ignore=tuple(map(find, self.ignore)),
            where={find(name): values for name, values in self.where.items()},
            **{role: find(getattr(self, role)) for role in ROLES if getattr(self, role)},
        )


def as_columns(given: Columns | None) -> tuple[str, ...]:
    return () if given is None else (given,) if isinstance(given, str) else tuple(map(str, given))


def as_conditions(given: Where | None) -> dict[str, list[str]]:
    """From `{"split": "test"}` or `"split=test"`. A row may have any of the values given for a column."""
    if isinstance(given, Mapping):
        listed = {name: value if pd.api.types.is_list_like(value) else [value] for name, value in given.items()}
        return {str(name): list(map(str, values)) for name, values in listed.items()}
    conditions: dict[str, list[str]] = {}
    for text in as_columns(given):
        name, sign, value = text.partition("=")
        if not sign:
            raise CurvecastError(f"A condition is COLUMN=VALUE, such as split=test; {text!r} is not.")
        conditions.setdefault(name.strip(), []).append(value.strip())
    return conditions


def rows_where(table: pd.DataFrame, conditions: dict[str, list[str]]) -> pd.Series:
    """Numbers match by value, and text in any letter case unless it matches exactly."""
    kept = pd.Series(True, table.index)
    for name, values in conditions.items():
        text, wanted = clean_text(table[name]), clean_text(pd.Series(values))
        matches = text.isin(wanted)
        numbers, wanted_numbers = plain_numbers(text), plain_numbers(wanted)
        if numbers is not None and wanted_numbers is not None:
            matches |= numbers.isin(wanted_numbers.dropna())
        if not matches.any():
            matches = text.str.casefold().isin(wanted.str.casefold())
        if not (kept & matches).any():
            raise unknown(f"value of {name}", values[0], text[kept].unique())
        kept &= matches
    return kept
