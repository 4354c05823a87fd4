"""Curves and their forecasts, on matplotlib axes."""

from typing import Any

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from curvecast.advice.defaults import DEFAULT_LEVEL, EVEN_ODDS
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.inputs import Sizes, as_sizes
from curvecast.advice.needed import needed
from curvecast.advice.reference import read_inputs
from curvecast.curves import CURVE_KEYS
from curvecast.display.scene import MOST_LINES, Scene
from curvecast.methods.contract import Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where

MOST_CURVES = 2 * MOST_LINES


def plot(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    at: Sizes | None = None,
    goal: float | str | None = None,
    assurance: float | str = EVEN_ODDS,
    ax: Axes | None = None,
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
) -> Axes:
    """Draw the measured points with their error bars, the forecast with its band, and the size that a goal needs.

    It draws the first 14 curves, in the current style, which it does not change.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    at : number or str, optional
        How far to draw: by default ten times the last size, and past any size that the goal needs.
    goal, assurance : optional
        As for `needed`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new figure of pyplot's.
    method, level, reference
        As for `predict`.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from curvecast import plot
    >>> plot([500, 1000, 2000, 4000], [9.1, 7.4, 6.2, 5.5], goal=5, metric="rmse").get_ylabel()
    'RMSE'
    """
    curves, similar = read_inputs(locals())
    forecaster, largest = Forecaster(method, level, similar), None if at is None else as_sizes(at, curves).max()
    shown = curves[curves.dataset_index <= curves.dataset_index[:MOST_CURVES].max()]  # with all their rivals
    asked: dict[str, Any] = {"method": method, "level": level, "reference": similar}
    answer = None if goal is None else needed(shown, goal=goal, assurance=assurance, **asked)
    scene = Scene.of(shown, forecaster, largest, answer, MOST_CURVES)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    rows = scene.table[scene.table.groupby(CURVE_KEYS, sort=False).ngroup() < MOST_CURVES]
    scene.draw(
        ax, rows, title=f"The first {MOST_CURVES} of {len(curves):,} curves" if len(curves) > MOST_CURVES else None
    )
    return ax
