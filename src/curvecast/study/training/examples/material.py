"""All the real curves that a network may learn from, by fold."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table
from curvecast.study.sources.families import fold_of
from curvecast.study.sources.fields.catalogue import SOURCES
from curvecast.study.training.examples.bank import Bank


@dataclass(frozen=True)
class Material:
    lcdb: Bank
    sources: dict[str, pd.DataFrame]  # each one's runs

    @classmethod
    def load(cls, bank: Path, sources: list[Path]) -> "Material":
        return cls(Bank.load(bank), {path.stem: read_table(path) for path in sources})

    def of_folds(self, folds: Collection[int]) -> "Material":
        sources = {name: runs for name, runs in self.sources.items() if SOURCES[name].fold in folds}
        return Material(self.lcdb.of_datasets(np.isin(fold_of(self.lcdb.family), list(folds))), sources)
