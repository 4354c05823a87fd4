"""The commands that bring what ships in the package: the study, and an example."""

from itertools import takewhile
from typing import Annotated

from typer import Argument, Option

import curvecast
from curvecast._helpers.files import DATA


def reproduce(
    targets: Annotated[
        list[str] | None,
        Argument(
            help="Figures (fig6_3, A.12), pages (claims), files or groups (check, figures, poster, follow_ups, "
            "learned, own); then any options for Snakemake. [default: the thesis]"
        ),
    ] = None,
    cores: Annotated[str, Option(metavar="N")] = "all",
    slurm: Annotated[bool, Option("--slurm", help="Submit the jobs to SLURM.")] = False,
) -> None:
    """Build a figure of the study under results/, in any folder.

    Example: curvecast reproduce fig6_3
    """
    names = list(takewhile(lambda word: not word.startswith("-"), targets or []))
    curvecast.reproduce(*names, cores=cores, slurm=slurm, options=(targets or [])[len(names) :])


def example() -> None:
    """Print example curves: three learners on the letter dataset, from LCDB.

    Example: curvecast example > curves.csv
    """
    print((DATA / "example.csv").read_text(encoding="utf-8"), end="")
