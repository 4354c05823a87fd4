import json
import re
import shlex
import sys
from functools import cache
from pathlib import Path

import curvecast
from curvecast.errors import CurvecastError, unknown
from curvecast.fingerprint import fingerprint
from curvecast.fitting.models import LAST1, MODEL_NAMES
from curvecast.names import ALL, COMPARISONS, FOLDS, LEARNERS, THESIS_METHODS, path_name
from curvecast.settings.studies import SOURCES, VARIANTS, Study
from curvecast.settings.workflow import read_settings

WORKFLOW = Path(str(workflow.current_basedir)).parent
LIBRARY = Path(curvecast.__file__).parent
ENVIRONMENT = str(WORKFLOW.parent / "envs" / "curvecast.yaml")
USES_CONDA = any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
PYTHON = "python" if USES_CONDA else sys.executable


def launcher(wildcards, threads):
    """The command that runs a script; a `shell:` job starts eight times faster than a `script:` job.

    Snakemake does not track a param that takes `threads`, so another path to Python reruns nothing.
    """
    return shlex.join([PYTHON, str(WORKFLOW / "scripts" / "run.py"), str(LIBRARY)])


def or_stop(function, *arguments):
    """A mistake in a setting or a path ends the run with its message alone."""
    try:
        return function(*arguments)
    except CurvecastError as error:
        sys.exit(f"curvecast: {error}")


SETTINGS = or_stop(read_settings, dict(config))


@cache
def study_named(name):
    return or_stop(Study.named, name, SETTINGS)


@cache
def code(script, *modules):
    """As a param, this reruns a job when its script, or any library code that it imports, changes."""
    return fingerprint(WORKFLOW / "scripts" / f"{script}.py", *modules)


def given_file(setting, path):
    if not Path(path).is_file():
        sys.exit(f"curvecast: The setting {setting} names {path}, and there is no such file.")
    return path


def stamp(path):
    """As a param, this reruns a job when an older file takes its input's place, which Snakemake would not notice."""
    return [Path(path).stat().st_size, Path(path).stat().st_mtime_ns] if path and Path(path).is_file() else None


def half_the_cores(wildcards):
    """Two heavy jobs then run side by side, and neither idles all cores while it imports."""
    return max(1, min(16, (workflow.resource_settings.cores or 1) // 2))


def needs(megabytes, minutes):
    """For a cluster: twice the measured memory or more, generous time, and more on each retry."""
    return {
        "mem_mb": lambda wildcards, attempt: megabytes * attempt,
        "runtime": lambda wildcards, attempt: minutes * attempt,
    }


def check_python_path():
    """Snakemake puts the path of its Python into a cluster's job scripts without quotes."""
    if workflow.non_local_exec and re.search(r"[\s'\"()&;$]", sys.executable):
        sys.exit(
            f"curvecast: Snakemake cannot start cluster jobs with {sys.executable}: the path has a space or a sign "
            "that the shell reads. Install into an environment with a plain path."
        )


def print_causes(run_logs):
    """End a failed run with what the failed jobs said, below Snakemake's own account."""
    logs = dict.fromkeys(re.findall(r"results/logs/[^\s,]+\.log", Path(run_logs[0]).read_text()))
    lines = [line for log in logs if Path(log).exists() for line in Path(log).read_text().splitlines()]
    for cause in dict.fromkeys(line for line in lines if line.startswith("curvecast: ")):
        print(f"\n{cause}\n", file=sys.stderr)


wildcard_constraints:
    study="[^/]+",
    method="[^/]+",
    learner="[^/]+",
    dataset="[^/]+",
    segment="[^/]+",
    table="[^/]+",
    metric="accuracy|auc|f1|logloss",
