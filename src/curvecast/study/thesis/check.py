"""Our numbers beside the reference ones.

In reference/, errors.csv is from a run of the thesis's own code, crossings.csv has the counts printed in its figure
6.4b, and higgs.csv is figure 7.1 from a separate implementation. MMF's 4,000 float32 steps amplify rounding, which is
why its tolerances are wider.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table
from curvecast.exceptions import CurvecastError
from curvecast.study.results import Result

REFERENCE = Path(__file__).with_name("reference")
CELL = ["metric", "segment", "target"]
EXACT = 1e-4
FIGURE_4_1 = {"MDS": (0.782292, 1e-6), "MMF": (1.02, 0.05), "Last": (0.774631, 1e-6), "truth": (0.859146, 1e-6)}


def write_check(scores: Path, crossings: Path, higgs: Path, example: Path, result: Result) -> None:
    parts = {
        "errors in each cell": _cells(read_table(scores)),
        "figure 6.4": _crossings(read_table(crossings)),
        "figure 7.1": _higgs(read_table(higgs)),
        "figure 4.1": _example(read_table(example)),
    }
    table = pd.concat(rows.assign(check=name) for name, rows in parts.items())
    table = table[["check", "item", "value", "reference", "tolerance"]]
    result.write(table.assign(agrees=(table["value"] - table["reference"]).abs() <= table["tolerance"]))


def conclude(table: Path) -> None:
    agrees = read_table(table)["agrees"]
    if not agrees.all():
        raise CurvecastError(
            f"{(~agrees).sum():,} of {len(agrees):,} numbers disagree with the reference. See results/check.csv."
        )
    print(f"curvecast: All {len(agrees):,} numbers agree with the reference. See results/check.csv.")


def _beside(file: str, ours: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """A row for each reference number. One that we lack has no value, and so disagrees."""
    reference = pd.read_csv(REFERENCE / file)
    column = reference.columns[-1]
    values = ours.astype(reference.dtypes[keys].to_dict()).set_index(keys)[column].rename("value")
    both = reference.rename(columns={column: "reference"}).join(values, on=keys)
    return both.assign(item=[", ".join(f"{key} {row[key]}" for key in keys) for row in both.to_dict("records")])


def _cells(scores: pd.DataFrame) -> pd.DataFrame:
    both = _beside("errors.csv", scores, ["method", *CELL])
    for_mmf = np.where(both["metric"] == "binary_error", 0.005, 0.002)
    return both.assign(tolerance=np.where(both["method"] == "MMF", for_mmf, EXACT))


def _crossings(counts: pd.DataFrame) -> pd.DataFrame:
    both = _beside("crossings.csv", counts, ["method", "segment", "crossed", "predicted"])
    return both.assign(tolerance=np.where(both["method"] == "MMF", 100, 0))


def _higgs(cells: pd.DataFrame) -> pd.DataFrame:
    """On one dataset nothing averages MMF's rounding out, so its comparisons are judged by their mean deviation."""
    both = _beside("higgs.csv", cells, ["comparison", *CELL])
    with_mmf = both["comparison"].str.contains("MMF")
    deviations = (both["value"] - both["reference"]).abs()[with_mmf].groupby([both["comparison"], both["metric"]])
    means = pd.DataFrame(
        {
            "item": f"comparison {comparison}, metric {metric}, mean absolute deviation over the cells",
            "value": values.mean(skipna=False),
            "reference": 0.0,
            "tolerance": 0.01 if metric == "binary_error" else 0.001,
        }
        for (comparison, metric), values in deviations
    )
    return pd.concat([both[~with_mmf].assign(tolerance=EXACT), means])


def _example(points: pd.DataFrame) -> pd.DataFrame:
    values = points.groupby("series")["value"].last()
    return pd.DataFrame(
        {"item": name, "value": values.get(name, np.nan), "reference": reference, "tolerance": tolerance}
        for name, (reference, tolerance) in FIGURE_4_1.items()
    )
