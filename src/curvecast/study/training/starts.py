"""K-means starts: fit many other curves, cluster their parameters, and start from the centroids."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster.vq import kmeans2

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import read_table, write_table
from curvecast.curves import Curves
from curvecast.methods.models import Model, model_named
from curvecast.methods.parametric.engine import fit, pack_points
from curvecast.methods.parametric.method import curve_names
from curvecast.methods.parametric.objective import evaluate
from curvecast.methods.parametric.starts import random_starts
from curvecast.methods.shared.weights import anchor_weights
from curvecast.study.sources.families import OUTSIDE, fold_of
from curvecast.study.sources.lcdb import thesis_curves

CENTROIDS = 15
MODERATE_STEPS = 8  # fits that stop early keep moderate parameters, and their centroids make better starts
GOOD_FIT = 0.0025  # mean squared error


def write_starts(means: Path, model: str, starts: Path) -> None:
    table = starts_by_fold(thesis_curves(read_table(means)), model_named(model))
    # Further digits differ from CPU to CPU, and a fit amplifies them.
    write_table(table.map("{:.8g}".format).astype(table.dtypes), starts)


def good_fits(curves: Curves, model: Model, **options: Any) -> Array:
    """`[curve, parameter]` fits on all anchors but the last; NaN where the fit is poor."""
    seen = curves.up_to(np.nextafter(curves.last_sizes, 0))
    weights = anchor_weights("uniform", seen.lengths, seen.sizes.shape[1])
    x = seen.sizes / (1 if model.raw_sizes else curves.last_sizes[:, None])
    fits = fit(model, pack_points(x, seen.scores, weights), random_starts(model, curve_names(curves)), "lm", **options)
    return np.where((fits.loss <= GOOD_FIT * seen.lengths)[:, None], fits.parameters, np.nan)


def centroids(parameters: Array) -> Array:
    parameters = parameters[~np.isnan(parameters).any(axis=1)]
    unit = parameters.std(axis=0)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # an empty cluster keeps its last centre
        return kmeans2(parameters / unit, CENTROIDS, iter=30, minit="++", rng=0)[0] * unit


def usable(parameters: Array, model: Model) -> Array:
    """Without the fits that would make bad starts: undefined at some size, or run off along a flat valley."""
    sizes = np.geomspace(2, 1e9, 30) if model.raw_sizes else np.geomspace(1e-6, 1, 30)
    low, high = np.nanquantile(parameters, [0.05, 0.95], axis=0)
    sound = np.isfinite(evaluate(model, parameters, sizes)).all(axis=1) & (
        (low <= parameters) & (parameters <= high)
    ).all(axis=1)
    return np.where(sound[:, None], parameters, np.nan)


def starts_by_fold(curves: Curves, model: Model) -> pd.DataFrame:
    """Each fold's starts come from the other folds' families; those for outside data come from all."""
    curves = curves[curves.lengths > 4]
    parameters, fold = good_fits(curves, model, steps=MODERATE_STEPS), fold_of(curves.family)
    starts = [centroids(usable(parameters[fold != number], model)) for number in range(OUTSIDE + 1)]
    table = pd.DataFrame(np.vstack(starts), columns=list(model.bounds))
    table.insert(0, "fold", np.repeat(np.arange(OUTSIDE + 1), CENTROIDS))
    return table
