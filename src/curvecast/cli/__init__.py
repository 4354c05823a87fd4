"""The command line. Commands import what they need when they run, so that each starts quickly."""

import sys
import warnings
from typing import Annotated

import typer

import curvecast
from curvecast._helpers.console import say, say_warnings
from curvecast._helpers.startup import collect_rarely
from curvecast.cli import forecasts, training, workflow
from curvecast.exceptions import CurvecastError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    forecasts.predict,
    forecasts.needed,
    forecasts.plan,
    forecasts.compare,
    forecasts.report,
    forecasts.backtest,
    training.measure,
    training.race,
    workflow.example,
):
    app.command()(command)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(workflow.reproduce)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"curvecast {curvecast.__version__}")
        raise typer.Exit


@app.callback()
def _curvecast(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Extrapolate learning curves: is more data worth it, and which learner will win?

    Example: curvecast example | curvecast predict - --at 20000
    """


def main() -> None:
    collect_rarely()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        say_warnings()
        try:
            app()
        except (CurvecastError, OSError) as error:
            say(error)
            sys.exit(2)
        except MemoryError:
            say("There is not enough memory for this. Split the input, or take a sample.")
            sys.exit(2)
