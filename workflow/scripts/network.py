import json

from curvecast.folds import fold_of
from curvecast.training.bank import Bank
from curvecast.training.export import export
from curvecast.training.recipe import Recipe
from curvecast.training.train import train_ensemble


def main(bank_file: str, held_out_fold: str, recipe: str, network: str) -> None:
    bank = Bank.load(bank_file)
    export(
        train_ensemble(bank.of_datasets(fold_of(bank.family) != int(held_out_fold)), Recipe(**json.loads(recipe))),
        network,
    )
