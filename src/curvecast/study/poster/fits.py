"""Kim's poster: log2 and pow4, fitted with each start, objective and optimiser; other models with each start."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import read_table, write_table
from curvecast.curves import Curves
from curvecast.methods.contract import Task
from curvecast.methods.models import MODELS, Model, model_named
from curvecast.methods.options import Objective, Optimiser, ParametricOptions
from curvecast.methods.parametric.method import curve_names, forecast_from
from curvecast.methods.parametric.starts import random_starts
from curvecast.methods.shared.status import FAILED
from curvecast.study.sources.families import fold_of, lcdb_families
from curvecast.study.sources.lcdb import lcdb_curves
from curvecast.study.terms import FOLDS
from curvecast.study.training.starts import centroids, good_fits

POSTER_MODELS = {
    "log2": replace(MODELS["log2"], bounds={"a": (-1, 0), "b": (0, 1)}),
    "pow4": replace(MODELS["pow4"], bounds={"a": (0, 150), "b": (0, 150), "c": (-5, 50), "d": (-1, 10)}),
}
DATASETS = (3, 6, 44, 1468, 41142)
NOT_CLUSTERED = (*DATASETS, 346, 380)
# The first twelve of LCDB's full names, sorted.
LEARNERS = ("SVCl", "SVCp", "SVCr", "SVCs", "linD", "QuaD", "xTrs", "GrBo", "rFor", "LogR", "PaAg", "Perc")
BUCKETS = (0.05, 0.1, 0.2, 0.4, 0.8)  # of the segment's size over the curve's last
FEWEST_ANCHORS = 4
OPTIMISERS: tuple[Optimiser, ...] = ("lm", "newton")
OBJECTIVES: tuple[Objective, ...] = ("plain", "penalised")


def write_fits(means: Path, scope: str, model: str, fits: Path) -> None:
    write_table(poster_fits(lcdb_curves(read_table(means), score="valid"), scope, model), fits)


def poster_fits(curves: Curves, scope: str, model_name: str) -> pd.DataFrame:
    """A row for each segment and way of fitting. `scope` is `poster` (its 58 curves) or `lcdb` (all)."""
    model, curves = _model(model_name), curves[curves.lengths > FEWEST_ANCHORS]
    parameters = good_fits(curves, model)
    if scope == "poster":
        barred = np.isin(curves.family, [lcdb_families()[dataset] for dataset in NOT_CLUSTERED])
        kmeans = np.tile(centroids(parameters[~barred]), (FOLDS, 1, 1))
        curves = curves[np.isin(curves.dataset, DATASETS) & np.isin(curves.learner, LEARNERS)]
    else:
        kmeans = np.stack([centroids(parameters[fold_of(curves.family) != fold]) for fold in range(FOLDS)])
    table = pd.concat(
        part
        for point in range(FEWEST_ANCHORS - 1, curves.sizes.shape[1] - 1)
        for part in _fit_segments(curves, point, model_name, kmeans)
    )
    table["bucket"] = pd.cut(table.pop("share"), BUCKETS, labels=[f"{low}-{high}" for low, high in pairwise(BUCKETS)])
    return table.assign(model=model_name, scope=scope).astype({"bucket": str})


def _model(name: str) -> Model:
    return POSTER_MODELS.get(name) or model_named(name)


def _fit_segments(curves: Curves, point: int, model_name: str, kmeans: Array) -> Iterator[pd.DataFrame]:
    share = curves.sizes[:, point] / curves.last_sizes
    chosen = (share > BUCKETS[0]) & (share <= BUCKETS[-1])
    if not chosen.any():
        return
    curves, model = curves[chosen], _model(model_name)
    task = Task(curves.up_to(curves.sizes[:, point]), curves.sizes[:, point + 1 : curves.lengths.max()])
    starts = {"kmeans": kmeans[fold_of(curves.family)], "random": random_starts(model, curve_names(curves))}
    segments = {
        "family": curves.family,
        "dataset": curves.dataset,
        "learner": curves.learner,
        "segment": curves.sizes[:, point],
        "share": share[chosen],
    }
    ways = product(OPTIMISERS, OBJECTIVES) if model_name in POSTER_MODELS else [(OPTIMISERS[0], OBJECTIVES[0])]
    for (optimiser, objective), start in product(ways, starts):
        options = ParametricOptions(model=model_name, optimiser=optimiser, objective=objective, weights="uniform")
        forecast = forecast_from(task, model, starts[start], options)
        prediction = forecast.prediction[np.arange(len(curves)), curves.lengths - point - 2]
        results = {
            "fit_error": forecast.fit_error,
            "error": np.abs(prediction - curves.last_scores),
            "failed": forecast.status == FAILED,
        }
        yield pd.DataFrame(segments | results).assign(optimiser=optimiser, objective=objective, start=start)
