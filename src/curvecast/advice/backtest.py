"""How well would each method have done on my curves?"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.arrays import Array
from curvecast.advice.answers import answered
from curvecast.advice.defaults import BACKTESTED, DEFAULT_LEVEL
from curvecast.advice.forecasting import FARTHEST, Forecaster, in_parts, takes_a_reference
from curvecast.advice.predict import forecast_table
from curvecast.advice.reference import read_inputs
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Method
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.wording.sentences import Wording

HIDDEN = (1.2, 1.9, 3.9, 7.9, 15.9)  # each cut hides the sizes within this factor of a dataset's largest


class Cut(NamedTuple):
    """What a method sees, the `[curve, target]` sizes that it is asked for, and the scores there (NaN: unknown)."""

    seen: Curves
    sizes: Array
    truth: Array


def backtest(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    methods: str | Method | Sequence[str | Method] = BACKTESTED,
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
    """Hide the end of each curve, predict its last point from two or more earlier ones, and score each method.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    methods : str, callable, or a sequence of them
        Each as `method` in `predict`.
    level : float, default 0.9
        Of the intervals whose coverage is counted.
    reference : optional
        As for `predict`, for the methods that can use one.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    DataFrame
        The best method first, with errors in the input's units: method, forecasts, mean_error, worst_error,
        coverage, note. A method that cannot apply has no forecasts, and a note that says why.

    Examples
    --------
    >>> from curvecast import backtest
    >>> backtest([100, 200, 400, 800], [0.5, 0.6, 0.66, 0.7], methods="last")["mean_error"].round(2).item()
    0.07
    """
    curves, similar = read_inputs(locals())
    cuts = [cut for part in in_parts(curves) for cut in _cuts(part)]
    if not cuts:
        raise CurvecastError("A backtest needs a curve with at least three sizes: two to see and one to predict.")
    methods = [methods] if isinstance(methods, str) or callable(methods) else methods
    rows = [
        _summary(Forecaster(method, level, similar if takes_a_reference(method) else None), cuts) for method in methods
    ]
    table = pd.DataFrame(rows, columns=["method", "forecasts", "mean_error", "worst_error", "coverage", "note"])
    table = table.sort_values("mean_error", ignore_index=True, kind="stable")
    return answered(table, curves, similar, Wording(curves, level).backtested(table))


def can_be_backtested(curves: Curves) -> bool:
    return next(_cuts(curves), None) is not None


def replay(forecaster: Forecaster, cuts: Iterable[Cut]) -> pd.DataFrame:
    """A row for each forecast that has a truth, in the user's units: `predict`'s columns, truth, error and covered."""
    tables = []
    for seen, sizes, truth in cuts:
        table = forecast_table(seen, sizes, forecaster, forecaster(seen, sizes))
        tables.append(table.assign(truth=seen.metric.to_user(truth).ravel()))
    table = pd.concat(tables, ignore_index=True).dropna(subset="truth")
    covered = table["truth"].between(table["lower"], table["upper"]).astype(float).where(table["lower"].notna())
    return table.assign(error=(table["prediction"] - table["truth"]).abs(), covered=covered)


def _cuts(curves: Curves) -> Iterator[Cut]:
    """Rivals are cut at one size, so that none shows another's future."""
    largest = pd.Series(curves.last_sizes).groupby(curves.dataset_index).transform("max").to_numpy()
    previous = curves.lengths
    for factor in HIDDEN:
        seen = curves.up_to(largest / factor)
        usable = (seen.lengths >= 2) & (seen.lengths < previous) & (curves.last_sizes <= FARTHEST * seen.last_sizes)
        previous = seen.lengths
        if usable.any():
            yield Cut(seen[usable], curves.last_sizes[usable, None], curves.last_scores[usable, None])


def _summary(forecaster: Forecaster, cuts: list[Cut]) -> dict[str, object]:
    try:
        table = replay(forecaster, cuts)
    except CurvecastError as refusal:
        return {"method": forecaster.name, "forecasts": 0, "note": str(refusal).removesuffix(" Use another method.")}
    return {
        "method": forecaster.name,
        "forecasts": len(table),
        "mean_error": table["error"].mean(),
        "worst_error": table["error"].max(),
        "coverage": table["covered"].mean(),
        "note": "",
    }
