"""Two published tests, on the sources that nothing is trained or tuned on."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table
from curvecast.advice.forecasting import Forecaster
from curvecast.curves import CURVE_KEYS, Curves
from curvecast.methods.contract import Method
from curvecast.methods.table import METHODS
from curvecast.study.fields.cases import alone
from curvecast.study.fields.forecasts import method_for
from curvecast.study.results import Result
from curvecast.study.sources.fields.tables import curves_of

BUDGETS = 2.0 ** -np.arange(3, 10)  # shares of the examples that Lin et al. let a method see


def write_tests(google: Path, lin: Path, trained: list[Path], result: Result) -> None:
    tests = {"Google's images": (google, image_error), "Lin's fine-tuning": (lin, correlation_over_models)}
    rows = []
    for test, (runs, score) in tests.items():
        learned = method_for(runs.stem, METHODS["learned"], trained)
        methods = {
            "Learned, each curve alone": _without_rivals(learned),
            "Learned, with rivals": learned,
            "Last": METHODS["last"].build(),
        }
        rows += [(test, name, score(read_table(runs), Forecaster(method))) for name, method in methods.items()]
    result.write(pd.DataFrame(rows, columns=["test", "method", "value"]))


def _without_rivals(method: Method) -> Method:
    return lambda task: method(replace(task, segments=alone(task.segments)))


def image_error(runs: pd.DataFrame, forecaster: Forecaster) -> float:
    """Fit the published training part; the root mean squared log error on the rest; the mean over curves."""
    images = runs[runs["dataset"].str.startswith("IC/")]
    seen, rest = curves_of(images[images["seen"] == 1]), images[images["seen"] == 0]
    later = Curves.from_table(rest[[*CURVE_KEYS, "size", "score"]])  # every run counts, so none is averaged
    sizes = np.where(np.isnan(later.sizes), later.last_sizes[:, None], later.sizes)
    forecast = seen.metric.to_user(forecaster(seen, sizes).prediction)
    return float(np.sqrt(np.nanmean(np.log(forecast / later.scores) ** 2, axis=1)).mean())


def correlation_over_models(runs: pd.DataFrame, forecaster: Forecaster) -> float:
    """100 times Pearson's correlation of forecast and final loss over the models; the mean over tasks and budgets."""
    correlations = []
    for _, task in runs.groupby("dataset"):
        curves = curves_of(task)
        for budget in BUDGETS:
            forecast = forecaster(curves.up_to(budget * curves.last_sizes), curves.last_sizes[:, None])
            correlations.append(np.corrcoef(forecast.prediction[:, 0], curves.last_scores)[0, 1])
    return 100 * float(np.mean(correlations))
