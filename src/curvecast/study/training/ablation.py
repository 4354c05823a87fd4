"""Short runs on inner splits, each without one ingredient of the recipe."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from curvecast._helpers.files import write_table, write_text
from curvecast.curves import Curves
from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.uncertainty import CIRCUMSTANCES
from curvecast.methods.table import METHODS
from curvecast.study.grid.extrapolation import extrapolate, out_of_fold
from curvecast.study.sources.families import fold_of
from curvecast.study.training.examples.bank import Bank
from curvecast.study.training.network.export import export
from curvecast.study.training.network.train import train_ensemble
from curvecast.study.training.recipe import ABLATIONS, Recipe

INNER_FOLDS = (1, 4)  # each is held out in turn; fold 0 takes no part in any choice


def write_forecasts(bank: Path, curves: Path, ingredient: str, steps: int, predictions: Path, picks: Path) -> None:
    """The inner folds' forecasts, by networks trained without the ingredient."""
    everything = Curves.load(curves)
    inner = everything[np.isin(fold_of(everything.family), INNER_FOLDS)]
    with TemporaryDirectory() as folder:
        train_without(ingredient, Bank.load(bank), steps, Path(folder))
        tables = extrapolate(inner, everything, out_of_fold(METHODS["learned"].build(), Path(folder)))
    for table, path in zip(tables, (predictions, picks), strict=True):
        write_table(table, path)


def train_without(ingredient: str, bank: Bank, steps: int, folder: Path) -> None:
    """Fill the folder with an uncalibrated network for each inner fold."""
    recipe = replace(Recipe(steps=steps, members=1), **ABLATIONS[ingredient])
    for fold in INNER_FOLDS:
        export(
            train_ensemble(bank.of_datasets(~np.isin(fold_of(bank.family), (0, fold))), recipe),
            folder / f"fold{fold}.onnx",
        )
        write_text(json.dumps(np.zeros((CIRCUMSTANCES, len(LEVELS))).tolist()), folder / f"fold{fold}.json")
