"""Short runs on inner splits, each without one ingredient of the recipe."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from curvecast.files import write_text
from curvecast.folds import fold_of
from curvecast.methods.contract import LEVELS
from curvecast.methods.uncertainty import CIRCUMSTANCES
from curvecast.training.bank import Bank
from curvecast.training.export import export
from curvecast.training.recipe import ABLATIONS, Recipe
from curvecast.training.train import train_ensemble

INNER_FOLDS = (1, 4)  # each is held out in turn; fold 0 takes no part in any choice


def train_without(ingredient: str, bank: Bank, steps: int, folder: Path) -> None:
    """Fill the folder with an uncalibrated network for each inner fold."""
    recipe = replace(Recipe(steps=steps, members=1), **ABLATIONS[ingredient])
    for fold in INNER_FOLDS:
        export(
            train_ensemble(bank.of_datasets(~np.isin(fold_of(bank.family), (0, fold))), recipe),
            folder / f"fold{fold}.onnx",
        )
        write_text(json.dumps(np.zeros((CIRCUMSTANCES, len(LEVELS))).tolist()), folder / f"fold{fold}.json")
