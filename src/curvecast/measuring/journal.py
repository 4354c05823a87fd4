"""Finished fits on disk, so that an interrupted or enlarged run repeats none."""

import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from curvecast._helpers.files import PathLike

Record = dict[str, Any]


class Journal:
    """A folder for each experiment (rows, estimator, scoring), and in it a file of JSON lines for each writer.

    Writers never share a file, so jobs on many nodes need no lock. Without a folder, nothing is kept.
    """

    def __init__(self, folder: PathLike | None) -> None:
        self.folder, self.name = Path(folder) if folder else None, f"{os.urandom(6).hex()}.jsonl"

    def read(self, experiment: str) -> list[Record]:
        records = []
        for path in sorted((self.folder / experiment).glob("*.jsonl")) if self.folder else []:
            for line in path.read_bytes().splitlines():
                with suppress(ValueError):  # the line that a killed writer left unfinished
                    records.append(json.loads(line))
        return records

    def add(self, experiment: str, record: Record) -> None:
        if self.folder:
            (self.folder / experiment).mkdir(parents=True, exist_ok=True)
            with (self.folder / experiment / self.name).open("a") as file:
                file.write(json.dumps(record) + "\n")

    def forget(self, experiments: Iterable[str]) -> None:
        """Those of other runs stay."""
        if self.folder:
            for experiment in experiments:
                shutil.rmtree(self.folder / experiment, ignore_errors=True)
            with suppress(OSError):
                self.folder.rmdir()
