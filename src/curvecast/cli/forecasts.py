"""The commands that read curves."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import curvecast
from curvecast.advice.defaults import BACKTESTED, EVEN_ODDS
from curvecast.cli import options as opt
from curvecast.cli.question import Question, asks
from curvecast.exceptions import CurvecastError
from curvecast.methods.table import DEFAULT_METHOD

AT = Option(metavar="N", help="A size, such as 20000, 20k or 200%. Repeat it for more.")


@asks()
def predict(question: Question, at: Annotated[list[str], AT], method: opt.Method = DEFAULT_METHOD) -> None:
    """What will it score with N rows?

    Example: curvecast predict curves.csv --at 20000 --plot forecast.png
    """
    table = curvecast.predict(at=at, method=method, **question.keywords)
    largest = table["size"].max()
    question.draw(table, method, f"Forecast up to {question.words(table).amount(largest)}", largest)
    question.show(table)


@asks()
def needed(
    question: Question,
    goal: opt.Goal,
    assurance: opt.Assurance = str(EVEN_ODDS),
    max_size: opt.MaxSize = None,
    method: opt.Method = DEFAULT_METHOD,
) -> None:
    """How many rows to reach this score?

    Example: curvecast needed curves.csv --goal 0.9 --assurance 0.8
    """
    table = curvecast.needed(goal=goal, assurance=assurance, max_size=max_size, method=method, **question.keywords)
    question.draw(table, method, f"How much data to reach {question.words(table).score(table['goal'][0])}?")
    question.show(table)


@asks()
def plan(
    question: Question,
    cost: opt.Cost,
    worth: opt.Worth,
    per: opt.Per = None,
    max_size: opt.MaxSize = None,
    method: opt.Method = DEFAULT_METHOD,
) -> None:
    """How much data should I buy?

    Example: curvecast plan curves.csv --cost 0.25 --worth 500
    """
    table = curvecast.plan(cost=cost, worth=worth, per=per, max_size=max_size, method=method, **question.keywords)
    question.draw(table, method, "How much data to buy?")
    question.show(table)


@asks(without=("style", "plot"))
def report(
    question: Question,
    output: Annotated[Path, Option(metavar="FILE", help="The page to write.")] = Path("report.html"),
    at: Annotated[list[str] | None, AT] = None,
    goal: opt.Goal = "",
    assurance: opt.Assurance = str(EVEN_ODDS),
    cost: opt.Cost = "",
    worth: opt.Worth = "",
    per: opt.Per = None,
    max_size: opt.MaxSize = None,
    method: opt.Method = DEFAULT_METHOD,
) -> None:
    """All of it on one page, to hand over.

    Example: curvecast report curves.csv --goal 0.9 --cost 0.25 --worth 500 --output report.html
    """
    if output.suffix.lower() not in (".html", ".htm"):
        raise CurvecastError("A report's name must end in .html. For a PDF, print the page from a browser.")
    asked: dict[str, Any] = {"at": at or None, "goal": goal or None, "cost": cost or None, "worth": worth or None}
    page = curvecast.report(
        **asked, assurance=assurance, per=per, max_size=max_size, method=method, output=output, **question.keywords
    )
    print(f"{next(iter(page.tables.values())).attrs['reading']}\n\n{page}\n\nWrote {output}.")


@asks()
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
    (target,) = as_sizes(at, question.curves)
    question.draw(table, method, f"Which learner will be best with {question.words(table).amount(target)}?", target)
    question.show(table)


@asks()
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
        from curvecast.display.slides import errors_by_method
        from curvecast.display.style import save

        save(lambda: errors_by_method(table, question.curves.metric.name), question.plot)
    question.show(table.drop(columns="note") if question.style == opt.Style.table else table)
