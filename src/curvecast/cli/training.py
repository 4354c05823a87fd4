"""The commands that train learners on rows."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

import curvecast
from curvecast._helpers.files import write_text
from curvecast._helpers.text import printable
from curvecast.advice.defaults import MEASURE_REPEATS, MEASURED_LEARNERS, RACE_REPEATS, RISK, TIME_LIMIT
from curvecast.cli import options as opt
from curvecast.exceptions import CurvecastError
from curvecast.lcdb_learners import LEARNERS


def measure(
    data: opt.Rows,
    label: opt.Label,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="The CSV to write. [default: DATA-curves.csv, here]")
    ] = None,
    learners: opt.Learners = None,
    size: Annotated[
        list[int] | None, Option(metavar="N", help="Repeat it for more. [default: up to eight, halving]")
    ] = None,
    repeats: opt.Repeats = MEASURE_REPEATS,
    scoring: opt.Scoring = None,
    time_limit: opt.TimeLimit = TIME_LIMIT,
    cores: opt.Cores = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")] = False,
) -> None:
    """Build curves from my rows. After an interruption, the same command goes on.

    Example: curvecast measure patients.csv --label diagnosis --learner rFor --learner LogR
    """
    from curvecast.cli.output import as_csv

    output = output or Path(f"{Path(data).stem.strip('-') or 'data'}-curves.csv")
    if output.suffix.lower() != ".csv" or output.resolve() == Path(data).resolve():
        raise CurvecastError(f"The output must be a .csv file other than the data; it is {output}.")
    if output.exists() and not overwrite:
        raise CurvecastError(f"{output} exists. Give another --output, or --overwrite.")
    journal = output.with_name(f".{output.name}.unfinished")
    table = curvecast.measure(
        data,
        label,
        learners=learners or MEASURED_LEARNERS,
        sizes=size,
        repeats=repeats,
        scoring=scoring,
        time_limit=time_limit,
        cores=cores,
        journal=journal,
        progress=sys.stderr.isatty(),
    )
    write_text(as_csv(table), output)
    shutil.rmtree(journal, ignore_errors=True)
    for learner, reasons in table.dropna(subset="failure").groupby("learner")["failure"]:
        print(
            printable(f"curvecast: {len(reasons)} fits of {learner} failed, the last with: {reasons.iloc[-1]}"),
            file=sys.stderr,
        )
    print(
        printable(
            f"Wrote {len(table):,} fits to {output}. Next: "
            f"curvecast predict {shlex.quote(str(output))} --at {4 * table['size'].max()}"
        )
    )


def race(
    data: opt.Rows,
    label: opt.Label,
    learners: opt.Learners = None,
    risk: Annotated[
        float, Option(metavar="SHARE", help="Drop a learner once its chance of clearly winning is below this.")
    ] = RISK,
    style: opt.Format = opt.Style.table,
    repeats: opt.Repeats = RACE_REPEATS,
    scoring: opt.Scoring = None,
    time_limit: opt.TimeLimit = TIME_LIMIT,
    cores: opt.Cores = None,
) -> None:
    """Find the best learner without training all of them on everything.

    Example: curvecast race patients.csv --label diagnosis
    """
    from curvecast.cli.output import show

    table = curvecast.race(
        data,
        label,
        learners=learners or list(LEARNERS),
        risk=risk,
        repeats=repeats,
        scoring=scoring,
        time_limit=time_limit,
        cores=cores,
        progress=sys.stderr.isatty(),
    )
    winner, metric = table.iloc[0], table.attrs["metric"]
    now, later = (metric.as_spoken(winner[name]) for name in ("score", "prediction"))
    sentence = (
        f"{winner['learner']} wins: its {metric.name} was {now:.3g} on {winner['size']:,.0f} rows, and should be "
        f"{later:.3g} on all of them. Training took {table['seconds'].sum():,.1f} s."
    )
    shown = table[["learner", "result", "size", "score", "reason"]] if style == opt.Style.table else table
    show(shown, style, {"size": "{:,.0f}".format, "score": "{:#.3g}".format}, [sentence])
