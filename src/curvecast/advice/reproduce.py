"""Build a result of the study, in any folder."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from curvecast._helpers.files import can_write_in
from curvecast.exceptions import CurvecastError

PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow inside the package; in a checkout it lies beside src/.
WORKFLOW = (PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]) / "workflow"
GROUPS = (
    "thesis",
    "figures",
    "poster",
    "follow_ups",
    "learned",
    "fields",
    "own",
    "package_data",
    "everything",
    "check",
)
PAGES = ("claims", "poster_findings", "reproduction")


def target_named(name: str) -> str:
    """Figures also go by their numbers in the thesis: `6.3` and `Fig A.12` are `fig6_3` and `figA_12`."""
    name = re.sub(r"(?i)^(?:fig(?:ure)?)?[ _.]*([467a])[._](?=\d)", lambda start: f"fig{start[1].upper()}_", name)
    if name in GROUPS or name.startswith(("results/", "resources/", "./", "/")):
        return name
    return f"results/{name}" + ("" if Path(name).suffix else ".html" if name in PAGES else ".pdf")


def reproduce(*targets: str, cores: int | str = "all", slurm: bool = False, options: Sequence[str] = ()) -> None:
    """Build results of the study under results/, in the current folder. config/config.yaml is read if it is there.

    Parameters
    ----------
    *targets : str
        Figures ("fig6_3", "A.12"), pages ("claims"), files ("claims.csv") or groups ("poster"). By default the thesis.
    cores : int or "all"
        For Snakemake to share among its jobs.
    slurm : bool, default False
        Submit the jobs to SLURM.
    options : sequence of str
        Further options for Snakemake.

    Returns
    -------
    None

    Examples
    --------
    >>> from curvecast import reproduce
    >>> reproduce("fig6_3", options=["--dry-run", "--quiet"])
    """
    if not (PACKAGE / "study").is_dir():
        raise CurvecastError("This copy of curvecast lacks its folder study/. Install it again.")
    if not find_spec("snakemake"):
        raise CurvecastError(
            "Reproducing the study needs Snakemake. Install curvecast with its extra: curvecast[workflow]."
        )
    command = [sys.executable, "-m", "snakemake", *map(target_named, targets)]
    command += ["--snakefile", str(WORKFLOW / "Snakefile"), "--rerun-incomplete"]
    command += ["--profile", str(WORKFLOW / "profiles" / "slurm")] if slurm else ["--cores", str(cores)]
    command += ["--configfile", "config/config.yaml"] if Path("config/config.yaml").is_file() else []
    environment = dict(os.environ)
    if not can_write_in(platformdirs.user_cache_path()):  # Snakemake cannot start without a cache
        environment["XDG_CACHE_HOME"] = str(Path(".snakemake/cache").absolute())
    if subprocess.run([*command, "--scheduler", "greedy", *options], env=environment).returncode:
        raise CurvecastError("The workflow stopped; its messages above say why.")
