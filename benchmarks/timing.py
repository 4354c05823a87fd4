"""What the benchmarks share."""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from throwaway import ROOT, Project

from curvecast.advice.forecasting import Forecaster
from curvecast.methods.table import METHODS
from curvecast.study.grid.extrapolation import out_of_fold
from curvecast.study.sources.lcdb_archive import ARCHIVE

CURVECAST = str(Path(sys.executable).with_name("curvecast"))
# Linux passes a process's peak memory on to its children, so a small launcher stands in between.
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
assert subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL).returncode == int(sys.argv[1])
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest single process

    def __str__(self):
        return f"{self.seconds:.3g} s, {self.megabytes:,.0f} MB"


def cost_of(*command, status=0, **options):
    result = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *map(str, (status, *command))], capture_output=True, text=True, **options
    )
    assert result.returncode == 0, result.stderr[-3000:]
    return Cost(*map(float, result.stdout.split()))


def cost_in_python(set_up, statement):
    """The statement's time once `set_up` has imported and loaded what it needs, and the process's peak memory."""
    with tempfile.NamedTemporaryFile("r") as note:
        timer = f"open({note.name!r}, 'w').write(str(timeit.timeit({statement!r}, globals=globals(), number=1)))"
        cost = cost_of(sys.executable, "-c", f"import timeit\nimport pandas as pd\nimport curvecast\n{set_up}\n{timer}")
        return cost._replace(seconds=float(note.read()))


def beside(ours, peer, name):
    """For a table's last column."""
    return f"{ours.seconds / peer.seconds:.2g} of {name} ({peer})"


def median(costs):
    return sorted(costs)[len(costs) // 2]


def timed(function, clock=time.perf_counter):
    began = clock()
    function()
    return clock() - began


@contextmanager
def fresh_project():
    """Yields a project that has the archive, and a function that runs Snakemake there with empty caches."""
    with tempfile.TemporaryDirectory() as name:
        project = Project(Path(name), *built(f"resources/{ARCHIVE}"))
        project.environment |= dict.fromkeys(["XDG_CACHE_HOME", "MPLCONFIGDIR", "CURVECAST_CACHE"], f"{name}/cache")

        def build(*arguments, cores=2):
            return cost_of(*project.command(*arguments, cores=cores), cwd=name, env=project.environment)

        yield project, build


def built(*paths):
    """Results of the checkout's own workflow, which are built if they are missing."""
    if not all((ROOT / path).exists() for path in paths):
        subprocess.run([sys.executable, "-m", "snakemake", "--cores", "all", *paths], cwd=ROOT, check=True)
    return [ROOT / path for path in paths]


def out_of_fold_networks():
    return built(*(f"results/training/networks/fold{fold}.json" for fold in range(5)))[0].parent


def out_of_fold_forecaster():
    return Forecaster(out_of_fold(METHODS["learned"].build(), out_of_fold_networks()))
