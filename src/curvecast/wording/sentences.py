"""Each answer as a plain sentence."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.text import printable
from curvecast.curves import Curves
from curvecast.wording.formats import chance, money, score_format, size_format

UNSURE = 0.7  # a purchase that is less likely than this to pay should be tried with a smaller batch
LARGE, FAIRLY_SURE = 3, 0.9  # and so should one of over this many times the data, unless it is this likely to


class Wording:
    def __init__(self, curves: Curves, level: float, goal: float | None = None) -> None:
        self.curves, self.goal, self.interval = curves, goal, f"{100 * level:g}% interval"
        self.number = score_format(curves.metric, curves.metric.to_user(curves.last_scores), goal)
        self.size = size_format(curves.shares)
        self.in_metric = "" if curves.metric.name == "score" else f" in {curves.metric.name}"

    def score(self, value: float) -> str:
        """In a sentence, where a negated loss is positive."""
        return f"{self.number(self.curves.metric.as_spoken(value))}{self.in_metric}"

    def between(self, lower: float, upper: float) -> str:
        return " to ".join(map(self.number, sorted(map(self.curves.metric.as_spoken, (lower, upper)))))

    def gain(self, value: float) -> str:
        return self.number(value).replace("%", " points")

    def formats(self, table: pd.DataFrame) -> dict[str, Callable[[Any], str]]:
        """For the columns of an answer. One that has a goal has an interval of sizes."""
        return {
            **dict.fromkeys(["prediction", "goal"], self.number),
            **dict.fromkeys(["lower", "upper"], self.size if "goal" in table else self.number),
            **dict.fromkeys(["gain", "gain_lower", "gain_upper"], lambda value: self.number(value).rstrip("%")),
            **dict.fromkeys(["size", "extra", "groups"], self.size),
            **dict.fromkeys(["cost", "net"], money),
            **dict.fromkeys(["probability", "probability_best"], chance),
            "probability_pays": lambda pays: chance(pays) if pays else "",
            **dict.fromkeys(["mean_error", "worst_error"], "{:#.2g}".format),
            "forecasts": "{:,}".format,
            "coverage": "{:.0%}".format,
        }

    def amount(self, size: float) -> str:
        groups = f" in {size / self.curves.rows_per_group:,.0f} groups" if self.curves.rows_per_group else ""
        return f"{self.size(size)} {'of the data' if self.curves.shares else self.curves.unit}{groups}"

    def predicted(self, table: pd.DataFrame) -> Iterator[str]:
        sizes = len(table) // len(self.curves)
        largest = table.iloc[table["size"].iloc[:sizes].argmax() :: sizes]
        for row, last in zip(largest.itertuples(), self.curves.metric.to_user(self.curves.last_scores), strict=True):
            interval = "" if pd.isna(row.lower) else f" ({self.interval}: {self.between(row.lower, row.upper)})"
            now = self.number(self.curves.metric.as_spoken(last))
            yield (
                f"With {self.amount(row.size)}, {subject(row)} should score "
                f"{self.score(row.prediction)}{interval}; it is at {now} now."
            )

    def needed(self, table: pd.DataFrame, largest: Array, assurance: float) -> Iterator[str]:
        """Within each dataset, the learner that needs least comes first."""
        order = np.lexsort([-table["probability"], table["size"], self.curves.dataset_index])
        for row, limit, last in zip(
            table.iloc[order].itertuples(), largest[order], self.curves.last_sizes[order], strict=True
        ):
            who, goal = subject(row, capital=True), self.score(row.goal)
            odds = "" if pd.isna(row.probability) else f": the chance is {chance(row.probability)}"
            upper = f"over {self.size(limit)}" if pd.isna(row.upper) else self.size(row.upper)
            interval = "" if pd.isna(row.lower) else f" ({self.interval}: {self.size(row.lower)} to {upper})"
            if pd.isna(row.size):
                doubt = "is unlikely" if assurance <= 0.5 else f"is not {100 * assurance:g}% sure"
                doubt = "has about even odds" if assurance == 0.5 and row.probability > 0.4 else doubt
                yield f"{who} {doubt} to reach {goal} with up to {self.amount(limit)}, the most considered{odds}."
            elif row.size <= last and not row.upper <= last and pd.notna(row.probability):
                yield (
                    f"{who} has reached {goal}, but that may be luck. The chance of reaching it on new data, with up "
                    f"to {self.amount(limit)}, is {chance(row.probability)}."
                )
            elif row.size <= last:
                yield f"{who} has already reached {goal}, at about {self.amount(row.size)}."
            elif assurance != 0.5:
                yield f"{who} needs {self.amount(row.size)} to reach {goal} with {100 * assurance:g}% assurance."
            else:
                maybe = " It may be there already." if row.lower <= last else ""
                yield f"{who} should reach {goal} at about {self.amount(row.size)}{interval}.{maybe}"

    def compared(self, table: pd.DataFrame, size: float) -> Iterator[str]:
        for row in table.drop_duplicates("dataset").itertuples():
            odds = (
                "" if pd.isna(row.probability_best) else f"; its chance of being best is {chance(row.probability_best)}"
            )
            yield f"With {self.amount(size)}, {subject(row)} has the best forecast, {self.score(row.prediction)}{odds}."

    def planned(self, table: pd.DataFrame, at_the_limit: pd.Series) -> Iterator[str]:
        """Each dataset's first row is its best choice."""
        best = table.assign(rivals=table.duplicated("dataset", keep=False), limited=at_the_limit).drop_duplicates(
            "dataset"
        )
        if len(best) > 1:
            yield f"More data pays for the best learner on {(best['extra'] > 0).sum():,} of the {len(best):,} datasets."
        nothing = f"buy nothing: at these prices, more data would cost more than its gain{self.in_metric} is worth."
        for row in best.itertuples():
            place = f"on {row.dataset}, " if row.dataset else ""
            who = (
                f"choose {row.learner}, and "
                if row.rivals
                else f"for {row.learner}, "
                if row.learner and row.dataset
                else ""
            )
            advice = printable(place + who) + (" ".join(self._purchase(row)) if row.extra else nothing)
            yield advice[0].upper() + advice[1:]

    def _purchase(self, row: Any) -> Iterator[str]:
        metric, now = self.curves.metric, row.size - row.extra
        verb = "lower" if metric.better == "lower" or metric.negated else "raise"
        ends = f"{self.gain(row.gain_lower).removesuffix(' points')} to {self.gain(row.gain_upper)}"
        interval = "" if pd.isna(row.gain_lower) else f" ({self.interval}: {ends})"
        odds = "" if pd.isna(row.probability_pays) else f"; the chance that it pays is {chance(row.probability_pays)}"
        yield f"buy another {self.amount(row.extra)}, to have {self.size(row.size)}."
        yield (
            f"That costs {money(row.cost)}, and should {verb} the {metric.name} by {self.gain(row.gain)}{interval}, "
            f"for a net gain of {money(row.net)}{odds}."
        )
        if row.limited:
            yield "That is the most considered, and more may pay."
        if row.probability_pays < (FAIRLY_SURE if row.extra > LARGE * now else UNSURE):
            batch = float(f"{min(row.extra / 3, now):.2g}")
            batch = np.ceil(batch) if self.curves.counted.all() else batch
            yield f"This is uncertain, so start with {self.amount(batch)}, measure again, and then plan the rest."

    def backtested(self, table: pd.DataFrame) -> Iterator[str]:
        for row in table.dropna(subset="mean_error").head(1).itertuples():
            few = " That is too few to choose a method by." if row.forecasts < 20 else ""
            yield (
                f"{row.method} came closest, off by {row.mean_error:.2g}{self.in_metric} on average over "
                f"{row.forecasts:,} forecasts.{few}"
            )
        yield from table["note"][table["note"] != ""]


def subject(row: Any, capital: bool = False) -> str:
    learner = row.learner or ("The model" if capital else "the model")
    return printable(f"{learner} on {row.dataset}" if row.dataset else learner)
