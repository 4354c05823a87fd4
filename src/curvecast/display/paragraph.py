"""How an answer was reached, in words that can be pasted into a proposal."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import curvecast
from curvecast._helpers.text import counted
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.inputs import Prices
from curvecast.curves import Curves
from curvecast.wording.formats import money
from curvecast.wording.sentences import Wording

METHODS = {
    "learned": "a neural network for quantiles of the score, trained on published and generated learning curves",
    "last": "the last measured score",
    "mds": "the mean of the most similar whole curves, scaled to the measured part",
}


def how_split(curves: Curves) -> str:
    if curves.rows_per_group:
        return (
            f"The scores were measured on held-out groups, of {curves.rows_per_group:.3g} rows on average. None was "
            "on both sides of a split. The intervals include the sampling error of the pilot data."
        )
    if curves.pilot_errors is not None:
        return "The scores were measured on held-out rows. The intervals include the sampling error of the pilot data."
    return (
        "The input does not say how the data were split. The forecasts take the scores to be held out, and further "
        "data to be like those measured."
    )


def methods_paragraph(
    words: Wording, forecaster: Forecaster, assurance: float, prices: Prices | None, checked: pd.Series | None
) -> str:
    """`checked` is the method's row of a backtest."""
    return " ".join(_sentences(words, forecaster, assurance, prices, checked))


def _sentences(
    words: Wording, forecaster: Forecaster, assurance: float, prices: Prices | None, checked: pd.Series | None
) -> Iterator[str]:
    curves, metric = words.curves, words.curves.metric
    smallest, largest = words.size(np.nanmin(curves.sizes)), words.amount(np.nanmax(curves.sizes))
    sizes = ("up to " if np.ptp(curves.lengths) else "") + counted(curves.lengths.max(), "training-set size")
    span = f"from {smallest} to {largest}" if len(curves.anchors) > 1 else largest
    yield f"We measured {counted(len(curves), 'learning curve')} of {metric.name} at {sizes} ({span})."
    if curves.pilot_errors is not None:
        yield how_split(curves)
    how = f"using {METHODS[forecaster.name]}" if forecaster.name in METHODS else f"by its method {forecaster.name}"
    yield f"We extrapolated with curvecast {curvecast.__version__}, {how}."
    if forecaster.reference is not None:
        yield f"The forecasts drew on {counted(len(forecaster.reference), 'whole curve')} from similar projects."
    if words.goal is not None:
        yield (
            f"The sample size is the smallest at which the forecast gives a probability of {100 * assurance:g}% to "
            f"reaching {words.score(words.goal)}."
        )
    if prices:
        each = "the full set" if curves.shares else f"each of the {curves.unit}"
        yield (
            f"The amount to buy maximises the expected worth of the gain less its cost, at {money(prices.cost)} for "
            f"{each} and {money(prices.worth)} for a gain of {words.gain(prices.per)}{words.in_metric}."
        )
    if checked is not None:
        forecasts, coverage = counted(checked["forecasts"], "forecast"), checked["coverage"]
        held = "" if pd.isna(coverage) else f", and its {words.interval}s held {coverage:.0%} of them"
        yield (
            f"With the largest sizes hidden, the method's {forecasts} of the scores there missed by "
            f"{checked['mean_error']:.2g} on average{held}."
        )
