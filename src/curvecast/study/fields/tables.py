"""Each method's scores by source, by field and overall."""

from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import read_table
from curvecast.study.results import Result
from curvecast.study.sources.fields.catalogue import SOURCES

RATIOS, SHARES = ["error", "interval"], ["coverage", "refused", "wrong_picks"]
MISS_PENALTY = 20  # 2 / (1 - 0.9), which makes the 90% interval's score a proper one


def write_table(forecasts: list[Path], draws: int, result: Result) -> None:
    """Each file lies in a folder that has its method's name."""
    rows = pd.concat(read_table(path).assign(method=path.parent.name) for path in forecasts)
    by_source = rows.groupby(["view", "method", "source"], sort=False).apply(scores, include_groups=False)
    result.write(summary(by_source.reset_index(), draws), sources=rows["source"].nunique())


def scores(forecasts: pd.DataFrame) -> pd.Series:
    """Errors are shares of Last's. A refusal scores as Last does, and is not covered."""
    truth, last = forecasts["truth"], forecasts["last"]
    prediction, lower, upper = (forecasts[name].fillna(last) for name in ("prediction", "lower", "upper"))
    outside = (lower - truth).clip(lower=0) + (truth - upper).clip(lower=0)
    of_last, has_intervals = (last - truth).abs().mean(), forecasts["lower"].notna().any()
    return pd.Series(
        {
            "error": (prediction - truth).abs().mean() / of_last,
            "interval": (upper - lower + MISS_PENALTY * outside).mean() / of_last if has_intervals else np.nan,
            "coverage": truth.between(forecasts["lower"], forecasts["upper"]).mean() if has_intervals else np.nan,
            "refused": forecasts["prediction"].isna().mean(),
            "wrong_picks": _wrong_picks(forecasts.assign(prediction=prediction)),
        }
    )


def _wrong_picks(forecasts: pd.DataFrame) -> float:
    """The share of pairs of rivals that the forecasts put in the wrong order."""
    pairs = forecasts.merge(forecasts, on="case").query("truth_x > truth_y")
    return np.heaviside(pairs["prediction_y"] - pairs["prediction_x"], 0.5).mean()


def summary(by_source: pd.DataFrame, draws: int) -> pd.DataFrame:
    """Over several sources, ratios have geometric means and shares plain ones, with 95% intervals over the sources."""
    fields = by_source["source"].map(lambda source: SOURCES[source].field)
    parts = {"all": by_source.assign(name="all fields"), "field": by_source.assign(name=fields)}
    parts["source"] = by_source.assign(name=by_source["source"])
    rows = []
    for level, part in parts.items():
        for (view, method, name), sources in part.groupby(["view", "method", "name"], sort=False):
            resamples = np.random.default_rng(0).integers(len(sources), size=(draws, len(sources)))
            for measure in RATIOS + SHARES:
                values = sources[measure].to_numpy()
                ends = (
                    np.quantile(_mean(values[resamples], measure), [0.025, 0.975]) if len(sources) > 1 else [np.nan] * 2
                )
                rows.append((view, method, level, name, len(sources), measure, _mean(values, measure), *ends))
    columns = ["view", "method", "level", "name", "sources", "measure", "value", "lower", "upper"]
    return pd.DataFrame(rows, columns=columns).dropna(subset="value")


def _mean(values: Array, measure: str) -> Array:
    return np.exp(np.log(values).mean(axis=-1)) if measure in RATIOS else values.mean(axis=-1)
