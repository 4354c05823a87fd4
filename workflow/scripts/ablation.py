from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from curvecast.curves import Curves
from curvecast.evaluation.extrapolation import extrapolate
from curvecast.files import write_table
from curvecast.folds import fold_of
from curvecast.methods.learned import forecast
from curvecast.training.ablation import INNER_FOLDS, train_without
from curvecast.training.bank import Bank


def main(bank: str, curves_file: str, ingredient: str, steps: str, *outputs: str) -> None:
    curves = Curves.load(curves_file)
    with TemporaryDirectory() as folder:
        train_without(ingredient, Bank.load(bank), int(steps), Path(folder))
        tables = extrapolate(
            curves[np.isin(fold_of(curves.family), INNER_FOLDS)], curves, forecast, trained=Path(folder)
        )
    for table, path in zip(tables, outputs, strict=True):
        write_table(table, path)
