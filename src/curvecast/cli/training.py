"""The commands that train learners on rows."""

import shlex
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import curvecast
from curvecast._helpers.console import say
from curvecast._helpers.files import write_text
from curvecast._helpers.text import printable
from curvecast.advice.defaults import MEASURED_LEARNERS, REPEATS, RISK, TIME_LIMIT
from curvecast.cli import options as opt
from curvecast.exceptions import CurvecastError
from curvecast.lcdb_learners import LEARNERS


def measure(
    data: Annotated[str | None, Argument(metavar="DATA", help=opt.ROWS)] = None,
    label: Annotated[str | None, Option(metavar="COLUMN", help=opt.LABEL)] = None,
    run: Annotated[
        str | None,
        Option(
            metavar="COMMAND", help="In place of DATA: a command with {size} and {seed}, whose last line is a score."
        ),
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="The CSV to write. [default: DATA-curves.csv, here]")
    ] = None,
    learners: opt.Learners = None,
    size: Annotated[
        list[int] | None, Option(metavar="N", help="Repeat it for more. [default: up to eight, halving]")
    ] = None,
    repeats: opt.Repeats = REPEATS,
    scoring: opt.Scoring = None,
    time_limit: opt.TimeLimit = TIME_LIMIT,
    cores: opt.Cores = None,
    group: opt.Group = None,
    time: opt.Time = None,
    independent: opt.Independent = False,
    test: opt.Test = None,
    seed: opt.Seed = 0,
    positive: opt.Positive = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")] = False,
) -> None:
    """Build curves from my rows. After an interruption, the same command goes on.

    Example: curvecast measure patients.csv --label diagnosis --learner rFor --learner LogR
    """
    from curvecast.cli.output import as_csv
    from curvecast.measuring.journal import Journal
    from curvecast.measuring.procedures import Command

    if (data is None) == (run is None) or (data is None) != (label is None):
        raise CurvecastError("Give a file of rows and --label, or else --run and a command.")
    output = output or Path(f"{Path(data or 'run').stem.strip('-') or 'data'}-curves.csv")
    if output.suffix.lower() != ".csv" or output.resolve() in {Path(name).resolve() for name in (data, test) if name}:
        raise CurvecastError(f"The output must be a .csv file other than the data; it is {output}.")
    if output.exists() and not overwrite:
        raise CurvecastError(f"{output} exists. Give another --output, or --overwrite.")
    journal, replaced = output.with_name(f".{output.name}.unfinished"), _last_change(output)
    _find_modules_here()
    table = curvecast.measure(
        data or {"run": Command(run or "")},
        label,
        learners=learners or MEASURED_LEARNERS,
        sizes=size,
        repeats=repeats,
        scoring=scoring,
        time_limit=time_limit,
        cores=cores,
        group=group,
        time=time,
        independent=independent,
        test=test,
        seed=seed,
        positive=positive,
        journal=journal,
        progress=sys.stderr.isatty(),
    )
    output = _unless_taken(output, replaced)
    write_text(as_csv(table), output)
    Journal(journal).forget(table.attrs["journal_keys"])
    if "reading" in table.attrs:
        print(printable(table.attrs["reading"]), file=sys.stderr)
    for learner, reasons in table.dropna(subset="failure").groupby("learner")["failure"]:
        say(f"{len(reasons)} fits of {learner} failed, the last with: {reasons.iloc[-1]}")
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
    budget: Annotated[float | None, Option(metavar="SECONDS", help="End the race within this time.")] = None,
    style: opt.Format = opt.Style.table,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the race: .png, .pdf or .svg.")] = None,
    repeats: Annotated[int, Option(metavar="N", help="The most splits that a finalist is scored on.")] = REPEATS,
    scoring: opt.Scoring = None,
    time_limit: opt.TimeLimit = TIME_LIMIT,
    cores: opt.Cores = None,
    group: opt.Group = None,
    time: opt.Time = None,
    independent: opt.Independent = False,
    test: opt.Test = None,
    seed: opt.Seed = 0,
    positive: opt.Positive = None,
) -> None:
    """Find the best learner without training all of them on everything.

    Example: curvecast race patients.csv --label diagnosis
    """
    from curvecast.cli.output import show

    opt.check_plot(plot)
    _find_modules_here()
    table = curvecast.race(
        data,
        label,
        learners=learners or list(LEARNERS),
        risk=risk,
        budget=budget,
        repeats=repeats,
        scoring=scoring,
        time_limit=time_limit,
        cores=cores,
        group=group,
        time=time,
        independent=independent,
        test=test,
        seed=seed,
        positive=positive,
        progress=sys.stderr.isatty(),
    )
    winner, metric = table.iloc[0], curvecast.Metric(**table.attrs["metric"])
    now, later = (metric.as_spoken(winner[name]) for name in ("score", "prediction"))
    ahead = f", and should be {later:.3g} on all of them" if winner["size"] < table.attrs["rows"] else ""
    sentence = (
        f"{winner['learner']} wins: its {metric.name} was {now:.3g} on {winner['size']:,.0f} rows{ahead}. "
        f"The fits took {table['seconds'].sum():,.1f} s."
    )
    shown = table[["learner", "result", "size", "score", "reason"]] if style == opt.Style.table else table
    show(
        shown,
        style,
        {"size": "{:,.0f}".format, "score": "{:#.3g}".format},
        [table.attrs["doubt"] or sentence],
        printable(table.attrs["reading"]),
    )
    if plot:
        from curvecast.display.style import page, save

        save(lambda: curvecast.plot_race(table, ax=page(5).subplots()).figure, plot)


def _find_modules_here() -> None:
    """For `--learner`. Last, so that no file here hides a library."""
    sys.path.append(str(Path.cwd()))


def _last_change(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None


def _unless_taken(output: Path, replaced: int | None) -> Path:
    """Another run may have written the output meanwhile. Then this one takes the next free name."""
    if replaced is not None and _last_change(output) == replaced:
        return output
    for number in count(1):
        path = output if number == 1 else output.with_stem(f"{output.stem}-{number}")
        with suppress(FileExistsError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            break
    return path
