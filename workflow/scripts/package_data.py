import shutil
from pathlib import Path

from curvecast.files import read_table
from curvecast.sources.lcdb import shipped_curves


def main(folder: str, means: str, network: str, calibration: str, *starts: str) -> None:
    Path(folder, "starts").mkdir(parents=True)
    shipped_curves(read_table(means)).save(Path(folder, "lcdb_curves.parquet"))
    shutil.copy(network, Path(folder, "learned.onnx"))
    shutil.copy(calibration, Path(folder, "learned.json"))
    for path in starts:
        shutil.copy(path, Path(folder, "starts"))
