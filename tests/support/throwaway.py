"""A copy of the workflow in another folder, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

from curvecast.study.sources.lcdb_archive import ARCHIVE

ROOT = Path(__file__).parents[2]


class Project:
    def __init__(self, folder, archive):
        self.folder, self.environment = folder, dict(os.environ)
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("workflow", "config", "envs", "profiles"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Snakefile", folder)
        (folder / "resources").mkdir()
        (folder / "resources" / ARCHIVE).symlink_to(archive)

    def command(self, *arguments, cores=2):
        return [sys.executable, "-m", "snakemake", *(["--cores", str(cores)] if cores else []), *map(str, arguments)]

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
