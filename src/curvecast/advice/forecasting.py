"""A method's forecast for users: at any sizes, within the metric's range, and at any confidence level."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from curvecast._helpers.arrays import Array, interpolate_rows
from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.advice.paths import NORMAL_LEVELS, at_normal_deviates, path_at, without_noise
from curvecast.advice.smoothing import smoothed
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.methods.contract import Forecast, Method, Task
from curvecast.methods.models import MODEL_NAMES
from curvecast.methods.shared.status import FAILED
from curvecast.methods.table import DEFAULT_METHOD, method_named

FARTHEST = 1000  # times the last measured size
HORIZON = 100  # times the last size: how far `needed` looks unless told, and how far a fit is kept in range
CURVES_AT_ONCE = 4096
# The variance that comes from the training rows' luck, as a share of the test rows'. It fades as rows are added.
TRAINING_LUCK = 0.6
SHARED_LUCK = 0.5  # how two learners' errors correlate, where they come from testing on the same rows
BEYOND_LCDB = "MDS cannot apply: too few of LCDB's curves span these sizes (they start at 16, and few pass a million)."
BEYOND_REFERENCE = "MDS cannot apply: too few of the reference's curves span these sizes."


class Forecaster:
    def __init__(
        self, method: str | Method = DEFAULT_METHOD, level: float = DEFAULT_LEVEL, reference: Curves | None = None
    ) -> None:
        if not 0 < level <= 0.99:
            raise CurvecastError(f"The level must be above 0 and at most 0.99, such as 0.9; it is {level:g}.")
        self.level, self.reference = level, reference
        if callable(method):
            function = method.func if isinstance(method, partial) else method
            self.name, self.method = getattr(function, "__name__", type(function).__name__), method
        else:
            self.name, self.method = str(method).lower(), method_named(str(method)).build()
        # A fit depends on its farthest target. With the horizon added, it is the same whichever sizes are asked for.
        self.adds_horizon = not callable(method) and self.name in MODEL_NAMES
        if reference is not None and not takes_a_reference(method):
            raise CurvecastError(f"{self.name} makes no use of a reference. Leave it out, or use learned or mds.")

    def __call__(self, curves: Curves, sizes: Array) -> Forecast:
        """At `[curve, target]` sizes. Within a curve the smoothed scores stand, with the band of its last point."""
        sizes = np.broadcast_to(sizes, (len(curves), sizes.shape[-1]))
        _check_reach(curves, sizes)
        ahead = np.maximum(sizes, curves.last_sizes[:, None])
        forecast = self._run(curves, ahead)
        if curves.pilot_errors is not None and forecast.quantiles is not None:
            last = curves.last_sizes[:, None]
            errors = curves.pilot_errors[:, None] * np.sqrt(1 + TRAINING_LUCK * last / ahead)
            forecast = _for_new_rows(forecast, self._run(curves, last), errors)
        shift, within = np.zeros(sizes.shape), sizes < curves.last_sizes[:, None]
        if len(rows := np.flatnonzero(within.any(axis=1))):
            now = forecast.prediction[rows, within[rows].argmax(axis=1)].clip(*curves.metric.range)
            past = smoothed(curves[rows], now)
            (scores,) = interpolate_rows(np.log(sizes[rows]), np.log(past.sizes), past.scores)
            shift[rows] = np.where(within[rows], scores - forecast.prediction[rows], 0)
        quantiles = (
            None if forecast.quantiles is None else (forecast.quantiles + shift[..., None]).clip(*curves.metric.range)
        )
        return replace(
            forecast, prediction=(forecast.prediction + shift).clip(*curves.metric.range), quantiles=quantiles
        )

    def band(self, forecast: Forecast) -> tuple[Array, Array]:
        """The worse end and the better end; NaN for a method without intervals."""
        if forecast.quantiles is None:
            return np.full_like(forecast.prediction, np.nan), np.full_like(forecast.prediction, np.nan)
        worse, better = (path_at(forecast.quantiles, (1 + side * self.level) / 2) for side in (-1, 1))
        return np.fmin(worse, forecast.prediction), np.fmax(better, forecast.prediction)

    def _run(self, curves: Curves, sizes: Array) -> Forecast:
        targets = np.column_stack([sizes, HORIZON * curves.last_sizes]) if self.adds_horizon else sizes
        result = self.method(Task(curves, targets, reference=self.reference))
        if not isinstance(result, Forecast) or np.shape(result.prediction) != targets.shape:
            raise CurvecastError(
                f"{self.name} must return a curvecast.methods.contract.Forecast, whose prediction has the shape of "
                f"the task's targets, {targets.shape}."
            )
        if result.status is not None and (failed := np.sum(result.status == FAILED)):
            warnings.warn(
                f"{self.name} could not be fitted to {failed} of the curves, which keep their last score.",
                CurvecastWarning,
                stacklevel=2,
            )
        if np.isnan(result.prediction).any():
            too_few = BEYOND_LCDB if self.reference is None else BEYOND_REFERENCE
            cause = too_few if self.name == "mds" else f"{self.name} gave no forecast."
            raise CurvecastError(f"{cause} Use another method.")
        return replace(result, prediction=result.prediction[:, : sizes.shape[1]])


def takes_a_reference(method: str | Method) -> bool:
    return callable(method) or str(method).lower() not in (*MODEL_NAMES, "mmf", "last")


def _for_new_rows(forecast: Forecast, at_the_last_size: Forecast, pilot_errors: Array) -> Forecast:
    """The band at the last size is a method's guess at the noise. The pilot's measured error takes its place."""
    assert forecast.quantiles is not None and at_the_last_size.quantiles is not None
    centre, errors = forecast.prediction[..., None], pilot_errors[..., None]
    noise = np.where(errors > 0, at_the_last_size.quantiles - at_the_last_size.prediction[..., None], 0)
    squares = without_noise(forecast.quantiles - centre, noise) + (NORMAL_LEVELS * errors) ** 2
    quantiles = np.sort(centre + np.sign(NORMAL_LEVELS) * np.sqrt(squares))
    if forecast.loadings is None:
        return replace(forecast, quantiles=quantiles)
    spread = np.ptp(at_normal_deviates(quantiles, np.array([-1.0, 1.0])), axis=-1, keepdims=True) / 2
    luck = (errors / spread.clip(min=1e-12)).clip(max=1) ** 2  # its share of the variance
    loadings = np.concatenate([forecast.loadings * np.sqrt(1 - luck), np.sqrt(SHARED_LUCK * luck)], axis=-1)
    return replace(forecast, quantiles=quantiles, loadings=loadings.astype(np.float32))


def in_parts(curves: Curves) -> Iterator[Curves]:
    """Whole datasets at a time, so that memory does not grow with the file."""
    dataset = curves.dataset_index
    starts = np.unique(np.searchsorted(dataset, dataset[::CURVES_AT_ONCE]))
    return (curves[start:end] for start, end in pairwise([*starts, len(curves)]))


def _check_reach(curves: Curves, sizes: Array) -> None:
    def refuse(curve: np.integer, size: float, relation: str, measured: float, remedy: str) -> None:
        name = f" of {curves.learner[curve]!r}" if curves.learner[curve] else ""
        raise CurvecastError(f"Size {size:,.10g} is {relation} measured size{name}, {measured:,.10g}. {remedy}")

    smallest, largest, first, last = sizes.min(axis=1), sizes.max(axis=1), curves.sizes[:, 0], curves.last_sizes
    for curve in np.flatnonzero(smallest < first * (1 - 1e-9)):
        refuse(curve, smallest[curve], "below the first", first[curve], "Ask for a larger one.")
    hint = "The sizes are shares, so 2 means twice the full set." if curves.shares else "Ask for a smaller one."
    for curve in np.flatnonzero(largest > FARTHEST * last * (1 + 1e-9)):
        refuse(curve, largest[curve], f"over {FARTHEST:,} times the last", last[curve], hint)
