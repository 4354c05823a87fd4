"""The command that rules call."""

import subprocess
import sys

import pandas as pd


def study(*arguments):
    return subprocess.run([sys.executable, "-m", "curvecast.study", *arguments], capture_output=True, text=True)


def test_a_function_is_called_with_named_arguments(tmp_path):
    for size in (32, 16):
        fit = {"learner": ["KNei"], "size": size, "outer_seed": 0, "inner_seed": 0}
        pd.DataFrame(fit).to_parquet(tmp_path / f"{size}.parquet")
    batches, fits = [tmp_path / "32.parquet", tmp_path / "16.parquet"], tmp_path / "fits.parquet"
    assert study("sources.measured.join_batches", "--batches", *batches, "--fits", fits).returncode == 0
    assert pd.read_parquet(fits)["size"].tolist() == [16, 32]


def test_a_missing_argument_is_named():
    result = study("sources.lcdb.write_means", "--archive", "lcdb.tar.gz", "--means", "means.parquet")
    assert result.returncode == 2 and "required: --metric, --higgs-splits" in result.stderr
