"""Everything learned that ships in the package, laid out as in curvecast/data."""

import shutil
from pathlib import Path

from curvecast._helpers.files import read_table
from curvecast.study.sources.lcdb import shipped_curves


def write_package_data(means: Path, network: Path, calibration: Path, starts: list[Path], folder: Path) -> None:
    (folder / "starts").mkdir(parents=True)
    shipped_curves(read_table(means)).save(folder / "lcdb_curves.parquet")
    shutil.copy(network, folder / "learned.onnx")
    shutil.copy(calibration, folder / "learned.json")
    for path in starts:
        shutil.copy(path, folder / "starts")
