"""The columns that `measure` adds in its format 2."""

import pandas as pd

from curvecast.metrics import Metric
from curvecast.reading.account import Account
from curvecast.reading.numbers import decimal_mark, read_numbers
from curvecast.reading.words import compact


def take_pilot_columns(table: pd.DataFrame, account: Account) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The table without them, and their numbers. `groups` counts only beside `pilot_error`."""
    found = {compact(name): name for name in table}
    if "piloterror" not in found:
        return table, pd.DataFrame()
    names = {role: found[key] for role, key in (("error", "piloterror"), ("groups", "groups")) if key in found}
    account.used |= set(names.values())
    numbers = {
        role: read_numbers(table[name], decimal=decimal_mark(table[name])).values for role, name in names.items()
    }
    return table.drop(columns=list(names.values())), pd.DataFrame(numbers)


def with_pilot_errors(points: pd.DataFrame, rows: pd.DataFrame, pilot: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    if pilot.empty:
        return points
    errors = rows.assign(pilot_error=pilot["error"].abs().to_numpy()[rows["at"]] / abs(metric.factor))
    return points.join(errors.groupby(["dataset", "learner"])["pilot_error"].max(), on=["dataset", "learner"])


def rows_per_group(rows: pd.DataFrame, pilot: pd.DataFrame) -> float | None:
    groups = pilot["groups"].to_numpy()[rows["at"]].sum() if "groups" in pilot else 0
    return float(rows["size"].sum() / groups) if groups > 0 else None
