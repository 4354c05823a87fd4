"""The commands that read curves."""

from typing import Annotated

from typer import Option

import curvecast
from curvecast.advice.defaults import BACKTESTED
from curvecast.cli import options as opt
from curvecast.cli.question import Question, asks
from curvecast.methods.table import DEFAULT_METHOD


@asks
def predict(
    question: Question,
    at: Annotated[list[str], Option(metavar="N", help="A size, such as 20000, 20k or 200%. Repeat it for more.")],
    method: opt.Method = DEFAULT_METHOD,
) -> None:
    """What will it score with N rows?

    Example: curvecast predict curves.csv --at 20000 --plot forecast.png
    """
    table = curvecast.predict(at=at, method=method, **question.keywords)
    words, largest = question.words, table["size"].max()
    question.draw(table, method, largest, f"Forecast up to {words.amount(largest)}")
    question.show(table, words.formats("prediction lower upper", "size"), words.predicted(table))


@asks
def needed(
    question: Question,
    goal: Annotated[str, Option(metavar="SCORE", help="In the file's units, or with a percent sign.")],
    max_size: Annotated[
        str | None, Option(metavar="N", help="The largest size to consider. [default: 100 times the last]")
    ] = None,
    method: opt.Method = DEFAULT_METHOD,
) -> None:
    """How many rows to reach this score?

    Example: curvecast needed curves.csv --goal 0.9
    """
    from curvecast.advice.needed import largest_considered
    from curvecast.display.sentences import Wording

    table = curvecast.needed(goal=goal, max_size=max_size, method=method, **question.keywords)
    largest, wanted = largest_considered(question.curves, max_size), table["goal"][0]
    words = Wording(question.curves, question.level, wanted)
    question.draw(table, method, largest.max(), f"How much data to reach {words.score(wanted)}?", wanted)
    question.show(table, words.formats("goal", "size lower upper"), words.needed(table, largest))


@asks
def compare(
    question: Question,
    at: Annotated[str, Option(metavar="N", help="A size, such as 20000, 20k or 200%.")],
    method: opt.Method = DEFAULT_METHOD,
) -> None:
    """Which learner will be best?

    Example: curvecast compare curves.csv --at 20000
    """
    from curvecast.advice.inputs import as_sizes

    table = curvecast.compare(at=at, method=method, **question.keywords)
    words, (target,) = question.words, as_sizes(at, question.curves)
    question.draw(table, method, target, f"Which learner will be best with {words.amount(target)}?")
    question.show(table, words.formats("prediction lower upper"), words.compared(table, target))


@asks
def backtest(
    question: Question,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it for more. [default: six methods]")
    ] = None,
) -> None:
    """How well would each method have done on my curves?

    Example: curvecast backtest curves.csv
    """
    table = curvecast.backtest(methods=method or BACKTESTED, **question.keywords)
    if question.plot:
        from curvecast.display.plots import errors_by_method
        from curvecast.display.style import save

        save(lambda: errors_by_method(table, question.curves.metric.name), question.plot)
    formats = {"forecasts": "{:,}".format, "coverage": "{:.0%}".format}
    formats |= dict.fromkeys(["mean_error", "worst_error"], "{:#.2g}".format)
    shown = table.drop(columns="note") if question.style == opt.Style.table else table
    question.show(shown, formats, question.words.backtested(table))
