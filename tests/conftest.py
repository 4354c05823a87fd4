import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
os.environ["CURVECAST_CACHE"] = str(ROOT / ".pytest_cache" / "kernels")  # before any kernel is imported

from curvecast.curves import Curves
from curvecast.methods.mds import shipped_reference
from curvecast.names import anchors_up_to
from curvecast.sources.lcdb_archive import ARCHIVE, fetch

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=20, database=None)
settings.load_profile("seeded")


class Project:
    """A throwaway copy of the workflow, run as a user runs it."""

    def __init__(self, folder, archive):
        self.folder, self.environment = folder, dict(os.environ)
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("workflow", "config", "envs", "profiles"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Snakefile", folder)
        (folder / "resources").mkdir()
        (folder / "resources" / ARCHIVE).symlink_to(archive)

    def command(self, *arguments, cores=2):
        return [sys.executable, "-m", "snakemake", *["--cores", str(cores)] * bool(cores), *map(str, arguments)]

    def run(self, *arguments, cores=2, fails=False):
        command = self.command(*arguments, cores=cores)
        result = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        output = result.stdout + result.stderr
        assert bool(result.returncode) == fails, output[-4000:]
        return output

    def message(self, *arguments):
        """The one message of a run that must fail."""
        output = self.run(*arguments, fails=True)
        (message,) = [line for line in output.splitlines() if line.startswith("curvecast: ")]
        assert "Traceback" not in output
        return message

    def planned(self, *arguments):
        """The outputs that a run would make."""
        lines = self.run(*arguments, "--dry-run").splitlines()
        return {path for line in lines if line.startswith("    output: ") for path in line[12:].split(", ")}

    def table(self, name):
        path = self.folder / "results" / name
        return pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path)


@pytest.fixture(scope="session")
def archive():
    """The real LCDB, fetched once into resources/."""
    path = ROOT / "resources" / ARCHIVE
    if not path.exists():
        fetch(path)
    return path


@pytest.fixture
def project(tmp_path, archive):
    return Project(tmp_path, archive)


@pytest.fixture(scope="session")
def lcdb():
    """The thesis's curves, from the table that ships in the package."""
    table = shipped_reference().to_table()
    return Curves.from_table(table[table["size"].isin(anchors_up_to(4096))])


def curves_from(scores, sizes=None, learners=None, **options):
    """Curves from `[dataset, learner, point]` scores."""
    scores = np.asarray(scores, float)
    sizes = anchors_up_to(1e6)[: scores.shape[2]] if sizes is None else sizes
    axes = [range(scores.shape[0]), learners or [f"L{i}" for i in range(scores.shape[1])], sizes]
    index = pd.MultiIndex.from_product(axes, names=["dataset", "learner", "size"])
    return Curves.from_table(pd.DataFrame({"score": scores.ravel()}, index).dropna().reset_index(), **options)


def higgs_like_rows(count, seed=0):
    """CSV in HIGGS's layout, with a label that can be learned."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(count, 28))
    label = features[:, 0] + features[:, 1] * features[:, 2] + random.normal(size=count) > 0
    return (
        pd.DataFrame(np.column_stack([label, features])).to_csv(header=False, index=False, float_format="%.3f").encode()
    )
