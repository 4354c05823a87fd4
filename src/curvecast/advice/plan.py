"""How much data should I buy?"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array
from curvecast.advice.answers import answered
from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.advice.forecasting import Forecaster, in_parts
from curvecast.advice.inputs import Prices, Size
from curvecast.advice.needed import largest_considered, sizes_ahead
from curvecast.advice.paths import gain_between, mean_of, path_at, share_above
from curvecast.advice.reference import read_inputs
from curvecast.curves import Curves
from curvecast.methods.contract import Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.wording.sentences import Wording

SMALLEST_ORDER = 0.05  # as a share of the data; what less would gain cannot be told from nothing


def plan(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    cost: float | str,
    worth: float | str,
    per: float | str | None = None,
    max_size: Size | None = None,
    method: str | Method = DEFAULT_METHOD,
    level: float = DEFAULT_LEVEL,
    reference: CurveData | None = None,
    metric: str | Metric | None = None,
    better: Better | None = None,
    size: str | None = None,
    score: Columns | None = None,
    learner: str | None = None,
    dataset: str | None = None,
    train: str | None = None,
    stderr: str | None = None,
    where: Where | None = None,
    ignore: Columns | None = None,
    unit: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Find the amount of data with the best expected net gain, and the chance that it pays.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    cost : float or str
        Of one more row, or of one more of whatever the sizes count. For shares, that is a whole further set.
    worth : float or str
        Of a gain of `per`, in the same currency.
    per : float or str, optional
        In the input's units, or with a percent sign. By default one percentage point; a metric such as RMSE needs it.
    max_size : number or str, optional
        The largest total to consider; by default 100 times the last size.
    method, level, reference
        As for `predict`.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    DataFrame
        A row for each curve, each dataset's best choice first: dataset, learner, size, extra, cost, gain, gain_lower,
        gain_upper, net, probability_pays. `gain` is the expected improvement on the score now, so it is positive for a
        loss too. Where buying does not pay, `size` is the last measured size, and the other numbers are 0.

    Examples
    --------
    >>> from curvecast import plan
    >>> curve = [500, 1000, 2000, 4000], [0.71, 0.78, 0.83, 0.86]
    >>> plan(*curve, cost=0.1, worth=500)["extra"].item() > 4000
    True
    >>> plan(*curve, cost=10, worth=500)["extra"].item()
    0
    """
    curves, similar = read_inputs(locals())
    forecaster, prices = Forecaster(method, level, similar), Prices.given(cost, worth, per, curves.metric)
    parts = [purchases(part, prices, largest_considered(part, max_size), forecaster) for part in in_parts(curves)]
    table = pd.concat(parts, ignore_index=True)
    sizes = table["size"].to_numpy()
    table["at_the_limit"] = sizes >= largest_considered(curves, max_size) - curves.counted
    table = table.iloc[np.lexsort([-table.pop("outcome"), curves.dataset_index])].reset_index(drop=True)
    at_the_limit = table.pop("at_the_limit")
    if curves.counted.all():
        table = table.astype({"size": int, "extra": int})
    return answered(table, curves, similar, Wording(curves, level).planned(table, at_the_limit), sizes)


def purchases(curves: Curves, prices: Prices, largest: Array, forecaster: Forecaster) -> pd.DataFrame:
    """`plan`'s columns; and `outcome`, the worth of the score that results less the cost, to choose a learner by."""
    last, rows, unit = curves.last_sizes[:, None], np.arange(len(curves)), abs(curves.metric.factor)
    extras = np.minimum(_two_digits(sizes_ahead(curves, largest) - last), largest[:, None] - last)
    extras[extras < SMALLEST_ORDER * last] = 0
    extras[:, -1] = largest - last[:, 0]
    extras = np.where(curves.counted[:, None], np.floor(extras.round(6)), extras)
    forecast, value = forecaster(curves, last + extras), prices.worth * unit / prices.per
    expected = forecast.prediction if forecast.quantiles is None else mean_of(forecast.quantiles)
    best = (value * expected - prices.cost * extras).argmax(axis=1)
    extra = extras[rows, best]
    best[extra == 0] = 0
    gain, cost = expected[rows, best] - expected[:, 0], prices.cost * extra
    lower = upper = pays = np.full(len(curves), np.nan)
    if forecast.quantiles is not None:
        gains = gain_between(forecast.quantiles[:, 0], forecast.quantiles[rows, best])
        lower, upper = (path_at(gains, (1 + side * forecaster.level) / 2) for side in (-1, 1))
        pays = np.where(extra > 0, share_above(gains, cost / max(value, 1e-300)), 0)
    columns = {
        "dataset": curves.dataset,
        "learner": curves.learner,
        "size": last[:, 0] + extra,
        "extra": extra,
        "cost": cost,
        "gain": unit * gain,
        "gain_lower": unit * np.minimum(lower, gain),
        "gain_upper": unit * np.maximum(upper, gain),
        "net": value * gain - cost,
        "probability_pays": pays,
        "outcome": value * expected[rows, best] - cost,
    }
    return pd.DataFrame(columns)


def _two_digits(values: Array) -> Array:
    """Amounts as people order them."""
    unit = 10.0 ** (np.floor(np.log10(np.where(values > 0, values, 1))) - 1)
    return np.round(values / unit) * unit
