"""Each row of inputs/curves/cases.csv: a file as users bring it gives what its clean twin gives, or a refusal."""

import io
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

FOLDER = Path(__file__).parents[1] / "inputs" / "curves"
CASES = pd.read_csv(FOLDER / "cases.csv", keep_default_na=False)
# With the options that then settle it. The others that may be refused are read.
REFUSED = {
    "a_stray_cell.xlsx": [],
    "falling_unknown_metric.csv": ["--better", "lower"],
    "falling_wide.csv": ["--metric", "loss"],
    "thousands_in_scores.md": ["--decimal", "."],
    "two_metrics.csv": [],
    "unquoted_thousands.csv": [],
}


def answer(run, file, case, *options):
    command, *asked = shlex.split(case.command)
    output = run(command, file, *asked, *options, "--format", "csv")
    assert output.err.count("Read ") == 1
    return np.sort(pd.read_csv(io.StringIO(output.out))["prediction" if command == "predict" else "size"])


@pytest.mark.parametrize("case", list(CASES.itertuples()), ids=CASES["file"])
def test_case(run, case):
    file, options = FOLDER / case.file, shlex.split(case.options)
    if case.file in REFUSED:
        command, *asked = shlex.split(case.command)
        assert case.may_refuse_naming
        assert case.may_refuse_naming in run(command, file, *asked, *options, status=2).err
        options = REFUSED[case.file]
        if not options:
            return
    found, twin = answer(run, file, case, *options), answer(run, FOLDER / "clean" / f"{file.stem}.csv", case)
    if case.command.startswith("predict"):
        np.testing.assert_allclose(found, twin, rtol=0.02)
    else:
        np.testing.assert_allclose(np.log(found), np.log(twin), atol=np.log(2.5))
