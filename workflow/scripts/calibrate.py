import json
from pathlib import Path

from curvecast.files import write_text
from curvecast.folds import fold_of
from curvecast.names import FOLDS
from curvecast.training.bank import Bank
from curvecast.training.calibration import calibrate, held_out_forecasts


def main(bank_file: str, *files: str) -> None:
    bank, networks, calibrations = Bank.load(bank_file), files[:FOLDS], files[FOLDS:]
    forecasts = [
        held_out_forecasts(Path(path), bank.of_datasets(fold_of(bank.family) == fold))
        for fold, path in enumerate(networks)
    ]
    for fold, path in enumerate(calibrations):  # a fold's own families never calibrate it; the last file has them all
        write_text(json.dumps(calibrate(forecasts[:fold] + forecasts[fold + 1 :]).round(4).tolist()), path)
