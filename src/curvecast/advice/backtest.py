"""How well would each method have done on my curves?"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from curvecast.advice.forecasting import FARTHEST, Forecaster, in_parts
from curvecast.advice.inputs import as_curves
from curvecast.curves import Curves
from curvecast.errors import CurvecastError

TESTED = ("learned", "last", "mds", "mmf", "ilog2", "pow3")
HIDDEN = (1.2, 1.9, 3.9, 7.9, 15.9)  # each test hides the sizes within this factor of a dataset's largest


def backtest(
    data: Any,
    scores: Any = None,
    *,
    methods: Sequence[str] = TESTED,
    level: float = 0.9,
    metric: str | None = None,
    **columns: str,
) -> pd.DataFrame:
    """Hide the end of each curve, predict its last point from two or more earlier ones, and score each method.

    The input is as for `predict`. Errors are in its units, and the best method comes first.
    Columns: method, forecasts, mean_error, worst_error, coverage, note.
    """
    curves = as_curves(data, scores, metric, **columns)
    tests = [test for part in in_parts(curves) for test in _tests(part)]
    if not tests:
        raise CurvecastError("A backtest needs a curve with at least three sizes: two to see and one to predict.")
    rows = [_score(Forecaster(method, level), tests) for method in ([methods] if isinstance(methods, str) else methods)]
    table = pd.DataFrame(rows, columns=["method", "forecasts", "mean_error", "worst_error", "coverage", "note"])
    return table.sort_values("mean_error", ignore_index=True, kind="stable").fillna({"note": ""})


def _tests(curves: Curves) -> Iterator[tuple[Curves, Curves]]:
    """What is seen, and the whole curves. Rivals are cut at one size, so that none shows another's future."""
    largest = pd.Series(curves.last_sizes).groupby(curves.dataset_index).transform("max").to_numpy()
    previous = curves.lengths
    for factor in HIDDEN:
        seen = curves.up_to(largest / factor)
        usable = (seen.lengths >= 2) & (seen.lengths < previous) & (curves.last_sizes <= FARTHEST * seen.last_sizes)
        previous = seen.lengths
        if usable.any():
            yield seen[usable], curves[usable]


def _score(forecaster: Forecaster, tests: list[tuple[Curves, Curves]]) -> dict[str, object]:
    errors, covered = [], []
    for seen, whole in tests:
        try:
            forecast = forecaster(seen, whole.last_sizes[:, None])
        except CurvecastError as refusal:
            return {
                "method": forecaster.method,
                "forecasts": 0,
                "note": str(refusal).removesuffix(" Use another method."),
            }
        truth, (worse, better) = whole.last_scores[:, None], forecaster.band(forecast)
        errors.append(np.abs((forecast.prediction - truth) * whole.metric.factor))
        covered.append(np.where(np.isnan(worse), np.nan, (worse <= truth) & (truth <= better)))
    error = np.vstack(errors)
    return {
        "method": forecaster.method,
        "forecasts": error.size,
        "mean_error": error.mean(),
        "worst_error": error.max(),
        "coverage": np.vstack(covered).mean(),
    }
