"""The commands that read curves."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

import curvecast
from curvecast.cli import options as opt
from curvecast.errors import CurvecastError

if TYPE_CHECKING:
    import pandas as pd

PLOT_SUFFIXES = (".png", ".pdf", ".svg")


class Question:
    """What the four commands share: their curves, read once, and the ways to show an answer."""

    def __init__(self, context: Context) -> None:
        from curvecast.advice.inputs import as_curves
        from curvecast.cli.wording import Wording

        self.given = given = context.params
        if given.get("plot") and Path(given["plot"]).suffix.lower() not in PLOT_SUFFIXES:
            raise CurvecastError(f"A plot's name must end in {', '.join(PLOT_SUFFIXES)}.")
        columns = {name: given[name] for name in ("size", "score", "learner", "dataset", "train", "stderr")}
        self.curves = as_curves(given["file"], None, given["metric"], **columns)
        self.words = Wording(self.curves, given["level"])

    def draw(self, answer: pd.DataFrame, largest: float, title: str, goal: float | None = None) -> None:
        if not self.given["plot"]:
            return
        from curvecast.advice.forecasting import Forecaster
        from curvecast.advice.outlook import outlook
        from curvecast.figures import outlook as figures
        from curvecast.figures.style import save

        curves, forecaster = self.curves, Forecaster(self.given["method"], self.given["level"])
        table = (
            answer[["dataset", "learner"]]
            .drop_duplicates()
            .merge(outlook(curves[curves.dataset_index < figures.MOST_DATASETS], largest, forecaster))
        )
        band = f", with its {self.words.interval}" if table["lower"].notna().any() else ""
        note = f"Solid: measured. Dashed: forecast ({forecaster.method}){band}."
        save(
            lambda: figures.outlook(table, title, curves.metric.name, curves.shares, len(curves), note, goal),
            self.given["plot"],
        )


def predict(
    context: Context,
    file: opt.File,
    at: Annotated[list[str], Option(metavar="N", help="A size, such as 20000, 20k or 200%. Repeat it for more.")],
    method: opt.Method = "learned",
    level: opt.Level = 0.9,
    style: opt.Format = opt.Style.table,
    plot: opt.Plot = None,
    metric: opt.Metric = None,
    size: opt.Size = None,
    score: opt.Score = None,
    learner: opt.Learner = None,
    dataset: opt.Dataset = None,
    train: opt.Train = None,
    stderr: opt.Stderr = None,
) -> None:
    """What will it score with N rows?

    Example: curvecast predict curves.csv --at 20000 --plot forecast.png
    """
    from curvecast.cli.output import show

    question = Question(context)
    table = curvecast.predict(question.curves, at=at, method=method, level=level)
    question.draw(table, table["size"].max(), f"Forecast up to {question.words.amount(table['size'].max())}")
    show(table, style, question.words.formats("prediction lower upper", "size"), question.words.predicted(table))


def needed(
    context: Context,
    file: opt.File,
    goal: Annotated[str, Option(metavar="SCORE", help="In the file's units, or with a percent sign.")],
    max_size: Annotated[
        str | None, Option(metavar="N", help="The largest size to consider. [default: 100 times the last]")
    ] = None,
    method: opt.Method = "learned",
    level: opt.Level = 0.9,
    style: opt.Format = opt.Style.table,
    plot: opt.Plot = None,
    metric: opt.Metric = None,
    size: opt.Size = None,
    score: opt.Score = None,
    learner: opt.Learner = None,
    dataset: opt.Dataset = None,
    train: opt.Train = None,
    stderr: opt.Stderr = None,
) -> None:
    """How many rows to reach this score?

    Example: curvecast needed curves.csv --goal 0.9
    """
    from curvecast.advice.needed import largest_considered
    from curvecast.cli.output import show

    question = Question(context)
    table = curvecast.needed(question.curves, goal=goal, max_size=max_size, method=method, level=level)
    largest, wanted = largest_considered(question.curves, max_size), table["goal"][0]
    question.draw(table, largest.max(), f"How much data to reach {question.words.score(wanted)}?", wanted)
    show(table, style, question.words.formats("goal", "size lower upper"), question.words.needed(table, largest))


def compare(
    context: Context,
    file: opt.File,
    at: Annotated[str, Option(metavar="N", help="A size, such as 20000, 20k or 200%.")],
    method: opt.Method = "learned",
    level: opt.Level = 0.9,
    style: opt.Format = opt.Style.table,
    plot: opt.Plot = None,
    metric: opt.Metric = None,
    size: opt.Size = None,
    score: opt.Score = None,
    learner: opt.Learner = None,
    dataset: opt.Dataset = None,
    train: opt.Train = None,
    stderr: opt.Stderr = None,
) -> None:
    """Which learner will be best?

    Example: curvecast compare curves.csv --at 20000
    """
    from curvecast.advice.inputs import as_sizes
    from curvecast.cli.output import show

    question = Question(context)
    table = curvecast.compare(question.curves, at=at, method=method, level=level)
    (target,) = as_sizes(at, question.curves)
    question.draw(table, target, f"Which learner will be best with {question.words.amount(target)}?")
    show(table, style, question.words.formats("prediction lower upper"), question.words.compared(table, target))


def backtest(
    context: Context,
    file: opt.File,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it for more. [default: six methods]")
    ] = None,
    level: opt.Level = 0.9,
    style: opt.Format = opt.Style.table,
    plot: opt.Plot = None,
    metric: opt.Metric = None,
    size: opt.Size = None,
    score: opt.Score = None,
    learner: opt.Learner = None,
    dataset: opt.Dataset = None,
    train: opt.Train = None,
    stderr: opt.Stderr = None,
) -> None:
    """How well would each method have done on my curves?

    Example: curvecast backtest curves.csv
    """
    from curvecast.advice.backtest import TESTED
    from curvecast.cli.output import show

    question = Question(context)
    table = curvecast.backtest(question.curves, methods=method or TESTED, level=level)
    if plot:
        from curvecast.figures.outlook import errors_by_method
        from curvecast.figures.style import save

        save(lambda: errors_by_method(table, question.curves.metric.name), plot)
    formats = {
        "forecasts": "{:,}".format,
        "mean_error": "{:#.2g}".format,
        "worst_error": "{:#.2g}".format,
        "coverage": "{:.0%}".format,
    }
    show(
        table.drop(columns="note") if style == opt.Style.table else table,
        style,
        formats,
        question.words.backtested(table),
    )
