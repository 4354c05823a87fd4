"""Fit a formula to each segment and read it off at the targets. The thesis's MMF is one such fit."""

from functools import cache
from pathlib import Path

import numpy as np

from curvecast.arrays import Array
from curvecast.curves import Curves
from curvecast.errors import CurvecastError
from curvecast.files import DATA, read_table
from curvecast.fitting import layout
from curvecast.fitting.engine import fit, pack_points
from curvecast.fitting.models import LAST1, Model, model_named
from curvecast.fitting.objective import evaluate
from curvecast.fitting.starts import fixed_starts, random_starts
from curvecast.fitting.weights import anchor_weights
from curvecast.folds import fold_of
from curvecast.methods import last
from curvecast.methods.contract import Forecast, Task, compare_predictions


def forecast(task: Task, model: str, start: str, **options: object) -> Forecast:
    if model == LAST1:
        return last.forecast(task)
    formula, segments = model_named(model), task.segments
    if start == "kmeans":
        folder = task.trained or DATA / "starts"
        starts = _centroids(folder / f"{model}.csv")[fold_of(segments.family)]
    elif start == "random":
        starts = random_starts(formula, curve_names(segments))
    else:
        starts = fixed_starts(formula, len(segments))
    return forecast_from(task, formula, starts, **options)  # type: ignore[arg-type]


def forecast_from(
    task: Task,
    model: Model,
    starts: Array,
    optimiser: str = "lm",
    objective: str = "plain",
    weights: str = "uniform",
    weight_decay: float = 0.0,
    clip: bool = False,
    raw_sizes: bool = False,
    steps: int | None = None,
) -> Forecast:
    """A fit that fails, or is undefined at a target, predicts the last score and says FAILED."""
    segments = task.segments
    if raw_sizes or model.raw_sizes:
        if segments.shares and model.raw_sizes:
            raise CurvecastError(f"The fit of {model.formula} needs sizes in rows, not shares. Use another method.")
        unit = np.ones((len(segments), 1))
    else:
        unit = np.fmax.reduce(np.column_stack([segments.last_sizes, task.targets]), axis=1, keepdims=True)
    offset, span = _onto_unit_interval(segments)
    point_weights = anchor_weights(weights, segments.lengths, segments.sizes.shape[1])
    penalised = task.targets / unit if objective == "penalised" else None
    points = pack_points(segments.sizes / unit, offset + segments.scores / span, point_weights, penalised)
    options = ({"weight_decay": weight_decay} if optimiser == "adam" else {}) | ({"steps": steps} if steps else {})
    fits = fit(model, points, starts, optimiser, **options)

    prediction = (evaluate(model, fits.parameters, task.targets / unit) - offset) * span
    asked = ~np.isnan(task.targets)
    failed = (fits.status == layout.FAILED) | (asked & ~np.isfinite(prediction)).any(axis=1)
    prediction = np.where(failed[:, None] | ~asked, last.forecast(task).prediction, prediction)
    if clip:
        prediction = prediction.clip(*segments.metric.range)
    residuals = evaluate(model, fits.parameters, segments.sizes / unit) - offset - segments.scores / span
    fit_error = np.nansum(point_weights * residuals**2, axis=1) / point_weights.sum(axis=1)
    return Forecast(
        prediction,
        compare_predictions(prediction, task.pairs),
        status=np.where(failed, layout.FAILED, fits.status),
        fit_error=np.where(failed, np.nan, fit_error),
    )


def curve_names(curves: Curves) -> list[str]:
    return [f"{dataset}/{learner}" for dataset, learner in zip(curves.dataset, curves.learner, strict=True)]


def _onto_unit_interval(segments: Curves) -> tuple[float, Array]:
    """Starts and the penalty are made for scores in [0, 1]: a loss of 0 goes to 1, and the worst seen to ½."""
    if segments.metric.bounded:
        return 0.0, np.ones((len(segments), 1))
    worst = -np.nanmin(segments.scores, axis=1, keepdims=True)
    return 1.0, np.where(worst > 0, 2 * worst, 1.0)


@cache
def _centroids(path: Path) -> Array:
    """`[fold, start, parameter]`; a fold's starts were learned without its families."""
    table = read_table(path).set_index("fold")
    return table.to_numpy().reshape(table.index.nunique(), -1, table.shape[1])
