"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from curvecast.exceptions import CurvecastError


class Style(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class Direction(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"


def _column(what: str) -> object:
    return Option(metavar="COLUMN", help=f"The column of {what}, if its name does not tell.")


File = Annotated[
    str, Argument(metavar="FILE", help="Your curves: CSV, Markdown, xlsx, Parquet, JSON, or - for standard input.")
]
Method = Annotated[str, Option(metavar="NAME", help="learned, last, mds, mmf, or a model such as pow3 or ilog2.")]
Reference = Annotated[str | None, Option(metavar="FILE", help="Whole curves from similar, finished projects.")]
Level = Annotated[float, Option(metavar="SHARE", help="How often an interval should hold the truth.")]
Metric = Annotated[
    str | None,
    Option(
        metavar="NAME", help="accuracy, auc, f1, error, loss, rmse, r2, pearson, bleu, …; or any name, with --better."
    ),
]
Better = Annotated[Direction | None, Option(case_sensitive=False, help="The direction of a metric that is not known.")]
Where = Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Keep only these rows. Repeat it for more.")]
Ignore = Annotated[list[str] | None, Option(metavar="COLUMN", help="This column means nothing. Repeat it for more.")]
Unit = Annotated[str | None, Option(metavar="NAME", help="What a size counts: rows, tokens, hours, share, …")]
Decimal = Annotated[
    str | None, Option(metavar="MARK", help="The decimal mark, . or , where the file does not show it.")
]
Goal = Annotated[str, Option(metavar="SCORE", help="In the file's units, or with a percent sign.")]
Assurance = Annotated[str, Option(metavar="CHANCE", help="Of reaching the goal at the size that is given.")]
MaxSize = Annotated[str | None, Option(metavar="N", help="The largest size to consider. [default: 100 times the last]")]
Cost = Annotated[str, Option(metavar="AMOUNT", help="Of one more row, or of whatever the sizes count.")]
Worth = Annotated[str, Option(metavar="AMOUNT", help="Of a gain of --per.")]
Per = Annotated[str | None, Option(metavar="GAIN", help="In the file's units. [default: one percentage point]")]
Format = Annotated[Style, Option("--format", case_sensitive=False, help="csv and json print the data alone.")]
PLOT_SUFFIXES = (".png", ".pdf", ".svg")
Plot = Annotated[Path | None, Option(metavar="FILE", help="Draw the points and the forecast: .png, .pdf or .svg.")]
Size = Annotated[str | None, _column("sizes")]
Score = Annotated[
    list[str] | None, Option(metavar="COLUMN", help="The column of scores. Repeat it where each learner has one.")
]
Learner = Annotated[str | None, _column("learners")]
Dataset = Annotated[str | None, _column("datasets")]
Train = Annotated[str | None, _column("training scores")]
Stderr = Annotated[str | None, _column("standard errors")]

ROWS, LABEL = "Your rows: CSV, TSV, xlsx, Parquet or JSON, with a header.", "The column to predict."
Rows = Annotated[str, Argument(metavar="DATA", help=ROWS)]
Label = Annotated[str, Option(metavar="COLUMN", help=LABEL)]
Learners = Annotated[
    list[str] | None,
    Option(
        "--learner",
        metavar="NAME",
        help="One of LCDB's 20 (rFor, LogR, SVCr, …) or an import path. Repeat it for more.",
    ),
]
Repeats = Annotated[int, Option(metavar="N", help="Splits at each size.")]
Scoring = Annotated[
    str | None, Option(metavar="NAME", help="A scikit-learn scorer. [default: accuracy; AUC for a rare class; RMSE]")
]
TimeLimit = Annotated[float, Option(metavar="SECONDS", help="For one fit.")]
Cores = Annotated[int | None, Option(metavar="N", help="[default: all]")]
Group = Annotated[str | None, Option(metavar="COLUMN", help="Rows of one group, such as a patient, stay on one side.")]
Time = Annotated[str | None, Option(metavar="COLUMN", help="Train on earlier rows, and test on later ones.")]
Independent = Annotated[bool, Option("--independent", help="Nothing else ties rows together; do not look for it.")]
Test = Annotated[str | None, Option(metavar="FILE", help="A fixed test set, with the same columns.")]
Seed = Annotated[int, Option(metavar="N", help="Of the splits and the learners.")]
Positive = Annotated[str | None, Option(metavar="CLASS", help="The class that F1 and its like are about.")]


def check_plot(path: Path | None) -> None:
    if path and path.suffix.lower() not in PLOT_SUFFIXES:
        raise CurvecastError(f"A plot's name must end in {', '.join(PLOT_SUFFIXES)}.")
