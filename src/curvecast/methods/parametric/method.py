"""Fit a formula to each segment and read it off at the targets. The thesis's MMF is one such fit."""

from functools import cache
from pathlib import Path

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import DATA, read_table
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Forecast, Task, compare_predictions
from curvecast.methods.models import LAST1, Model, model_named
from curvecast.methods.options import ParametricOptions
from curvecast.methods.parametric.engine import fit, pack_points
from curvecast.methods.parametric.objective import evaluate
from curvecast.methods.parametric.starts import fixed_starts, random_starts
from curvecast.methods.shared.status import FAILED
from curvecast.methods.shared.weights import anchor_weights


def forecast(task: Task, options: ParametricOptions) -> Forecast:
    if options.model == LAST1:
        return Forecast(task.last_scores, compare_predictions(task.last_scores, task.pairs))
    model, segments = model_named(options.model), task.segments
    if options.start == "kmeans":
        folds = np.full(len(segments), -1) if task.folds is None else task.folds
        starts = _centroids((task.trained or DATA / "starts") / f"{options.model}.parquet")[folds]
    elif options.start == "random":
        starts = random_starts(model, curve_names(segments))
    else:
        starts = fixed_starts(model, len(segments))
    return forecast_from(task, model, starts, options)


def forecast_from(task: Task, model: Model, starts: Array, options: ParametricOptions) -> Forecast:
    """A fit that fails, or is undefined at a target, predicts the last score and says FAILED."""
    segments = task.segments
    if options.raw_sizes or model.raw_sizes:
        if model.raw_sizes and (segments.shares or (segments.sizes <= 1).any()):
            raise CurvecastError(f"The fit of {model.formula} needs sizes above 1, and no shares. Use another method.")
        unit = np.ones((len(segments), 1))
    else:
        unit = np.fmax.reduce(np.column_stack([segments.last_sizes, task.targets]), axis=1, keepdims=True)
    offset, span = _onto_unit_interval(segments)
    point_weights = anchor_weights(options.weights, segments.lengths, segments.sizes.shape[1])
    penalised = task.targets / unit if options.objective == "penalised" and not segments.metric.open_ended else None
    points = pack_points(segments.sizes / unit, offset + segments.scores / span, point_weights, penalised)
    tuning: dict[str, float] = {"steps": options.steps} if options.steps else {}
    if options.optimiser == "adam":
        tuning["weight_decay"] = options.weight_decay
    fits = fit(model, points, starts, options.optimiser, options.engine, **tuning)

    prediction = (evaluate(model, fits.parameters, task.targets / unit) - offset) * span
    asked = ~np.isnan(task.targets)
    failed = (fits.status == FAILED) | (asked & ~np.isfinite(prediction)).any(axis=1)
    prediction = np.where(failed[:, None] | ~asked, task.last_scores, prediction)
    if options.clip:
        prediction = prediction.clip(*segments.metric.range)
    residuals = evaluate(model, fits.parameters, segments.sizes / unit) - offset - segments.scores / span
    fit_error = np.nansum(point_weights * residuals**2, axis=1) / point_weights.sum(axis=1)
    return Forecast(
        prediction,
        compare_predictions(prediction, task.pairs),
        status=np.where(failed, FAILED, fits.status),
        fit_error=np.where(failed, np.nan, fit_error),
    )


def curve_names(curves: Curves) -> list[str]:
    return [f"{dataset}/{learner}" for dataset, learner in zip(curves.dataset, curves.learner, strict=True)]


def _onto_unit_interval(segments: Curves) -> tuple[float | Array, Array]:
    """The offset and the span. Starts and the penalty are made for scores in [0, 1].

    A loss of 0 goes to 1, and the worst seen to ½. Without a best value, those seen go from 0.1 to 0.3, unpenalised.
    """
    if segments.metric.bounded:
        return 0.0, np.ones((len(segments), 1))
    worst = np.nanmin(segments.scores, axis=1, keepdims=True)
    if not segments.metric.open_ended:
        return 1.0, np.where(worst < 0, -2 * worst, 1.0)
    seen = np.nanmax(segments.scores, axis=1, keepdims=True) - worst
    span = np.where(seen > 0, 5 * seen, 1.0)
    return 0.1 - worst / span, span


@cache
def _centroids(path: Path) -> Array:
    """`[fold, start, parameter]`; a fold's starts were learned without its families, and the last's from all."""
    table = read_table(path).set_index("fold")
    return table.to_numpy().reshape(table.index.nunique(), -1, table.shape[1])
