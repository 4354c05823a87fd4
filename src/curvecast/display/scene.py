"""Curves with their forecasts, drawn on axes. `curvecast.plot`, `--plot` and the report all draw through this."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from curvecast.advice.forecasting import Forecaster
from curvecast.advice.outlook import outlook
from curvecast.curves import CURVE_KEYS, Curves
from curvecast.display.labels import LONGEST_NAME, add_legend, label_axes, shortened
from curvecast.display.style import GREY, MARKERS, PALETTE
from curvecast.wording.sentences import Wording

MOST_LINES = len(PALETTE)
USUAL_REACH, ROOM = 10, 2  # times the last size, where no size is asked for; times a size that is marked


@dataclass(frozen=True)
class Scene:
    table: pd.DataFrame  # as `outlook` gives it; and `mark`, a size to point out on each curve, or NaN
    words: Wording
    method: str
    bought: bool  # the marks are sizes to buy up to; otherwise, those that a goal needs

    @classmethod
    def of(
        cls, curves: Curves, forecaster: Forecaster, at: float | None, answer: pd.DataFrame | None, most_datasets: int
    ) -> "Scene":
        """The curves come in the order of the answer. The sizes that `needed` or `plan` found are marked."""
        answer = pd.DataFrame({"dataset": curves.dataset, "learner": curves.learner}) if answer is None else answer
        goal, bought = answer["goal"].iloc[0] if "goal" in answer else None, "extra" in answer
        marks = answer["size"] if goal is not None else answer["size"].where(answer["extra"] > 0) if bought else np.nan
        shown = curves[curves.dataset_index < most_datasets]
        order = answer[CURVE_KEYS].assign(mark=marks).drop_duplicates(CURVE_KEYS)
        order = order[order["dataset"].isin(shown.dataset)]
        largest = np.nanmax([at or USUAL_REACH * shown.last_sizes.max(), ROOM * order["mark"].max()])
        table = order.merge(outlook(shown, largest, forecaster))
        return cls(table, Wording(curves, forecaster.level, goal), forecaster.name, bought)

    @property
    def note(self) -> str:
        bars = ", with one standard error" if self.table["stderr"].notna().any() else ""
        band = f", with its {self.words.interval}" if self.table["lower"].notna().any() else ""
        sizes = "the size to buy up to" if self.bought else "the size needed"
        marks = f" Rings: {sizes}." if self.table["mark"].notna().any() else ""
        return f"Solid: measured{bars}. Dashed: forecast ({self.method}){band}.{marks}"

    def panels(self) -> list[pd.DataFrame]:
        """The table in parts that fit on one pair of axes: one dataset, and no colour twice."""
        place = self.table.groupby(CURVE_KEYS, sort=False).ngroup()
        part = (place - place.groupby(self.table["dataset"]).transform("min")) // MOST_LINES
        return [rows for _, rows in self.table.groupby(["dataset", part], sort=False)]

    def draw(self, axes: Axes, rows: pd.DataFrame, **legend: object) -> None:
        """`rows` are part of the table, and `legend` has the legend's options."""
        curves, words = rows.groupby(CURVE_KEYS, sort=False), self.words
        several, metric = rows["dataset"].nunique() > 1, words.curves.metric
        learners = sorted(self.table["learner"].unique())
        by_learner = len(learners) <= MOST_LINES and not several  # then each has one colour in every panel
        entries: list[tuple[Artist, str]] = []
        for place, ((dataset, learner), curve) in enumerate(curves):
            name = shortened(" on ".join(filter(None, [learner, dataset if several else ""])))
            mark = "" if pd.isna(size := curve["mark"].iloc[0]) else words.size(size) if name else words.amount(size)
            mark = mark and f"{'up to' if self.bought else 'needs'} {mark}"
            place = learners.index(learner) if by_learner else place
            line = _curve(axes, curve, PALETTE[place % MOST_LINES], MARKERS[(place + place // MOST_LINES) % MOST_LINES])
            entries.append((line, ": ".join(filter(None, [name, mark]))))
        if words.goal is not None:
            goal = metric.as_spoken(words.goal)
            entries.append((axes.axhline(goal, color=GREY, linewidth=1.2, linestyle=":"), f"goal {words.number(goal)}"))
        label_axes(axes, metric, words.curves.unit, rows["size"].max() / rows["size"].min())
        axes.set_title("" if several else shortened(rows["dataset"].iloc[0], 2 * LONGEST_NAME), parse_math=False)
        add_legend(axes, entries, **legend)


def _curve(axes: Axes, curve: pd.DataFrame, ink: str, marker: str) -> Artist:
    measured, forecast = curve.dropna(subset="measured"), curve.dropna(subset="prediction")
    axes.plot(forecast["size"], forecast["prediction"], "--", color=ink, linewidth=1.8)
    if forecast["lower"].notna().any():
        axes.fill_between(forecast["size"], forecast["lower"], forecast["upper"], color=ink, alpha=0.15, linewidth=0)
    if measured["stderr"].notna().any():
        axes.errorbar(measured["size"], measured["measured"], measured["stderr"], fmt="none", ecolor=ink, elinewidth=1)
    if pd.notna(size := curve["mark"].iloc[0]):
        path = curve["measured"].fillna(curve["prediction"])
        axes.axvline(size, color=ink, linewidth=0.8, linestyle=":")
        axes.plot(
            size,
            np.interp(np.log(size), np.log(curve["size"]), path),
            "o",
            color=ink,
            markerfacecolor="white",
            markersize=8,
        )
    dots = {"marker": marker, "markersize": 5 if len(measured) < 15 else 2}
    return axes.plot(measured["size"], measured["measured"], color=ink, linewidth=1.8, **dots)[0]
