"""Each answer as a plain sentence."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import CURVE_KEYS, Curves
from curvecast.display.formats import chance, score_format, size_format


class Wording:
    def __init__(self, curves: Curves, level: float, goal: float | None = None) -> None:
        self.curves, self.interval = curves, f"{100 * level:g}% interval"
        self.number = score_format(curves.metric, curves.metric.to_user(curves.last_scores), goal)
        self.size = size_format(curves.shares)

    def score(self, value: float) -> str:
        """In a sentence. A negated loss is positive there, and so it is named."""
        metric = self.curves.metric
        return f"{self.number(metric.as_spoken(value))} in {metric.name}" if metric.negated else self.number(value)

    def between(self, lower: float, upper: float) -> str:
        return " to ".join(map(self.number, sorted(map(self.curves.metric.as_spoken, (lower, upper)))))

    def formats(self, scores: str, sizes: str = "") -> dict[str, Callable[[Any], str]]:
        chances = dict.fromkeys(["probability", "probability_best"], chance)
        return (
            dict.fromkeys(scores.split(), self.number) | dict.fromkeys([*sizes.split(), "groups"], self.size) | chances
        )

    def amount(self, size: float) -> str:
        groups = f" in {size / self.curves.rows_per_group:,.0f} groups" if self.curves.rows_per_group else ""
        return f"{self.size(size)} {'of the data' if self.curves.shares else self.curves.unit}{groups}"

    def predicted(self, table: pd.DataFrame) -> Iterator[str]:
        largest = table[table["size"] == table["size"].max()].drop_duplicates(CURVE_KEYS)
        now = self.curves.metric.to_user(self.curves.last_scores)
        for row, last in zip(largest.itertuples(), now, strict=True):
            interval = "" if pd.isna(row.lower) else f" ({self.interval}: {self.between(row.lower, row.upper)})"
            now = self.number(self.curves.metric.as_spoken(last))
            yield (
                f"With {self.amount(row.size)}, {_subject(row)} should score "
                f"{self.score(row.prediction)}{interval}; it is at {now} now."
            )

    def needed(self, table: pd.DataFrame, largest: Array) -> Iterator[str]:
        for row, limit, last in zip(table.itertuples(), largest, self.curves.last_sizes, strict=True):
            subject, goal = _subject(row, capital=True), self.score(row.goal)
            odds = "" if pd.isna(row.probability) else f": the chance is {chance(row.probability)}"
            if pd.isna(row.size):
                yield (
                    f"{subject} is unlikely to reach {goal} with up to {self.amount(limit)}, the most considered{odds}."
                )
            elif row.size <= last and not row.upper <= last and pd.notna(row.probability):
                yield (
                    f"{subject} has reached {goal}, but that may be this sample's luck. The chance of reaching it on "
                    f"new data, with up to {self.amount(limit)}, is {chance(row.probability)}."
                )
            elif row.size <= last:
                yield f"{subject} has already reached {goal}, at about {self.amount(row.size)}."
            else:
                upper = f"over {self.size(limit)}" if pd.isna(row.upper) else self.size(row.upper)
                interval = "" if pd.isna(row.lower) else f" ({self.interval}: {self.size(row.lower)} to {upper})"
                yield f"{subject} should reach {goal} at about {self.amount(row.size)}{interval}."

    def compared(self, table: pd.DataFrame, size: float) -> Iterator[str]:
        for row in table.drop_duplicates("dataset").itertuples():
            odds = (
                "" if pd.isna(row.probability_best) else f"; its chance of being best is {chance(row.probability_best)}"
            )
            yield (
                f"With {self.amount(size)}, {_subject(row)} has the best forecast, {self.score(row.prediction)}{odds}."
            )

    def backtested(self, table: pd.DataFrame) -> Iterator[str]:
        for row in table.dropna(subset="mean_error").head(1).itertuples():
            few = " That is too few to choose a method by." if row.forecasts < 20 else ""
            yield (
                f"{row.method} came closest, off by {row.mean_error:.2g} on average over {row.forecasts:,} "
                f"forecasts.{few}"
            )
        yield from table["note"][table["note"] != ""]


def _subject(row: Any, capital: bool = False) -> str:
    learner = row.learner or ("The model" if capital else "the model")
    return f"{learner} on {row.dataset}" if row.dataset else learner
