"""Fit a model to many curves at once, from several starts each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast._helpers.threads import available_threads, thread_map
from curvecast.exceptions import CurvecastError
from curvecast.methods.models import Model
from curvecast.methods.parametric import lanes
from curvecast.methods.parametric.adam import adam
from curvecast.methods.parametric.damped import damped_steps
from curvecast.methods.parametric.objective import compiled_objective
from curvecast.methods.shared.status import FAILED

PENALTY_WEIGHT = 10.0  # on the residual; the poster's published numbers need it
EQUALLY_GOOD = 1e-9  # mean squared errors this close count as a tie between starts
MOST_FITS_AT_ONCE = 2**16
DERIVATIVES = {"adam": ("gradient", "float32"), "lm": ("gauss_newton", "float64"), "newton": ("hessian", "float64")}


@dataclass(frozen=True)
class Fits:
    """Each curve's best fit. Where the status is FAILED, parameters and loss are NaN."""

    parameters: Array
    loss: Array
    status: Array


def pack_points(x: Array, y: Array, weights: Array, penalised_x: Array | None = None) -> Array:
    """`[curve, point, row]` points in the kernels' layout. At `penalised_x`, leaving [0, 1] costs."""
    low = high = y
    if penalised_x is not None:
        penalty = PENALTY_WEIGHT**2 * weights.sum(axis=1) / np.count_nonzero(weights, axis=1)
        weights = np.hstack([weights, np.where(np.isnan(penalised_x), 0, penalty[:, None])])
        x = np.hstack([x, penalised_x])
        low, high = np.hstack([y, np.zeros_like(penalised_x)]), np.hstack([y, np.ones_like(penalised_x)])
    # Padding repeats the first point with no weight, so the model is defined there whenever it is on the curve.
    x, low, high = (np.where(weights > 0, values, values[:, :1]) for values in (x, low, high))
    return np.stack([x, np.log(x), low, high, weights], axis=-1)


def fit(
    model: Model, points: Array, starts: Array, optimiser: str = "lm", engine: str = "numba", **options: Any
) -> Fits:
    """Fit from `starts[curve, start, parameter]`; `options` go to the optimiser."""
    penalised = bool((points[..., lanes.LOW] != points[..., lanes.HIGH]).any())
    optimise = partial(_optimiser(model, optimiser, engine, penalised), **options)
    count = len(model.bounds)

    def fit_part(part: slice) -> tuple[Array, Array, Array]:
        padded = np.pad(starts[part].astype(float), [(0, 0), (0, 0), (0, lanes.WIDTH - count)])
        parameters, loss, initial, status = optimise(points[part], padded)
        loss = np.where(status == FAILED, np.inf, loss)
        # With fewer points than parameters many starts fit exactly; trust the one that was closest to begin with.
        margin = EQUALLY_GOOD * points[part, :, lanes.WEIGHT].max(axis=1, keepdims=True)
        tied = np.isfinite(loss) & (loss <= loss.min(axis=1, keepdims=True) + margin)
        best = np.arange(len(loss)), np.where(tied, initial, np.inf).argmin(axis=1)
        return parameters[best][:, :count], loss[best], status[best]

    blocks = -(-len(points) // (lanes.LANES * available_threads()))
    size = min(blocks * lanes.LANES, max(lanes.LANES, MOST_FITS_AT_ONCE // starts.shape[1]))
    if engine == "torch":  # which has threads of its own
        size = len(points)
    parts = thread_map(fit_part, [slice(begin, begin + size) for begin in range(0, len(points), size)])
    parameters, loss, status = map(np.concatenate, zip(*parts, strict=True))
    parameters[status == FAILED] = loss[status == FAILED] = np.nan
    return Fits(parameters, loss, status)


def _optimiser(model: Model, name: str, engine: str, penalised: bool) -> Callable[..., tuple[Array, ...]]:
    if engine == "numba":
        # Only Adam's step is short enough to gain from an objective of its own where there is no penalty.
        objective = compiled_objective(model, *DERIVATIVES[name], ranges=penalised or name != "adam")
        return partial(adam if name == "adam" else damped_steps, objective)
    if name != "adam" or penalised:
        raise CurvecastError("The engine `torch` runs only the optimiser `adam`, on the objective `plain`.")
    if not find_spec("torch"):
        raise CurvecastError("The engine `torch` needs PyTorch. Install curvecast with its extra: curvecast[train].")
    from curvecast.methods.parametric.autograd import adam_by_autograd

    return partial(adam_by_autograd, model)
