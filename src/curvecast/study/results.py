"""A finished table: as Parquet for later jobs, as CSV for people, and with a record of what it was made from."""

import json
import platform
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution, version
from pathlib import Path
from typing import Any

import pandas as pd

import curvecast
from curvecast._helpers.files import atomic, intact, write_table, write_text

LIBRARIES = ("numpy", "pandas", "pyarrow", "numba", "scipy", "scikit-learn", "onnxruntime", "torch", "matplotlib")


@dataclass(frozen=True)
class Result:
    """`settings` has those that the table depends on, and under `changed` those of them that are not the defaults."""

    table: Path
    csv: Path
    record: Path
    settings: dict[str, Any]

    def write(self, rows: pd.DataFrame, **facts: object) -> None:
        """`facts` are for the figure's title: how many datasets count, and the like."""
        write_table(rows, self.table)
        with atomic(self.csv) as scratch:
            rows.to_csv(scratch, index=False, float_format="%.8g", lineterminator="\n")
        record = {**self.settings, "commit": commit(), "versions": versions(), "facts": facts}
        write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", self.record)


def read_record(path: Path) -> dict[str, Any]:
    with intact(path):
        return json.loads(path.read_text(encoding="utf-8"))


def commit() -> str | None:
    """Of the checkout that this code is in, or that pip installed it from. `-dirty` marks uncommitted changes."""
    source = Path(curvecast.__file__).parents[1]
    if source.name == "src" and (source.parent / ".git").exists():
        command = ["git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"]
        with suppress(OSError, subprocess.CalledProcessError):
            return subprocess.check_output(command, cwd=source, text=True).strip()
    with suppress(PackageNotFoundError):
        origin = json.loads(distribution("curvecast").read_text("direct_url.json") or "{}")
        return origin.get("vcs_info", {}).get("commit_id")
    return None


def versions() -> dict[str, str]:
    """Of what this job's environment has."""
    found = {"curvecast": curvecast.__version__, "python": platform.python_version()}
    for name in ("snakemake", *LIBRARIES):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found
