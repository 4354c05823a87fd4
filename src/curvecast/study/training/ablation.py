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
from curvecast.study.terms import FOLDS
from curvecast.study.training.examples.material import Material
from curvecast.study.training.network.export import export
from curvecast.study.training.network.train import train
from curvecast.study.training.recipe import ABLATIONS, Recipe

INNER_FOLDS = (1, 3)  # each is held out in turn


def write_forecasts(
    bank: Path, sources: list[Path], curves: Path, ingredient: str, steps: int, predictions: Path, picks: Path
) -> None:
    """The inner folds' forecasts, by networks trained without the ingredient."""
    everything = Curves.load(curves)
    inner = everything[np.isin(fold_of(everything.family), INNER_FOLDS)]
    with TemporaryDirectory() as folder:
        train_without(ingredient, Material.load(bank, sources), steps, Path(folder))
        tables = extrapolate(inner, everything, out_of_fold(METHODS["learned"].but(adapts=False).build(), Path(folder)))
    for table, path in zip(tables, (predictions, picks), strict=True):
        write_table(table, path)


def train_without(ingredient: str, material: Material, steps: int, folder: Path) -> None:
    """Fill the folder with an uncalibrated network for each inner fold."""
    recipe = replace(Recipe(steps=steps, members=1), **ABLATIONS[ingredient])
    for fold in INNER_FOLDS:
        export(train(material.of_folds(set(range(FOLDS)) - {fold}), recipe), folder / f"fold{fold}.onnx")
        write_text(json.dumps(np.zeros((CIRCUMSTANCES, len(LEVELS))).tolist()), folder / f"fold{fold}.json")
