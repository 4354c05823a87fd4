"""Run a method on every segment of a study's curves, or on one shard of them."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.dtypes import TEXT
from curvecast._helpers.files import write_table
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import LEVELS, Forecast, Method, Task
from curvecast.methods.shared.status import STATUS_NAMES
from curvecast.methods.table import Spec
from curvecast.study.grid.shards import Shard
from curvecast.study.paths import ALL, path_name
from curvecast.study.sources.families import fold_of
from curvecast.study.sources.subset import among
from curvecast.study.terms import PREDICTION_KEYS

QUANTILE_COLUMNS = [f"q{level:g}" for level in LEVELS]


def write_forecasts(
    curves: Path,
    reference: Path,
    kind: str,
    options: dict[str, Any],
    trained: list[Path],
    learner: str,
    dataset: str,
    segment: str,
    predictions: Path,
    picks: Path,
) -> None:
    """`kind` and `options` define the method. `trained` are its files, in one folder, for each fold."""
    method = Spec(kind, options).build()
    if trained:
        method = out_of_fold(method, trained[0].parent)
    tables = extrapolate(Curves.load(curves), Curves.load(reference), method, Shard(learner, dataset, segment))
    for table, path in zip(tables, (predictions, picks), strict=True):
        write_table(table, path)


def out_of_fold(method: Method, trained: Path) -> Method:
    """Each curve is served by what was trained without its family."""
    return lambda task: method(replace(task, trained=trained, folds=fold_of(task.segments.family)))


def extrapolate(
    curves: Curves, reference: Curves, method: Method, shard: Shard = Shard()
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The shard's predictions, and row for row its picks, with a column `vs_LEARNER` for each rival."""
    learners = np.unique(curves.learner)
    curves = curves[among("dataset", curves.dataset, _wanted(shard.dataset))]
    own = among("learner", curves.learner, _wanted(shard.learner))
    slots, anchors = np.searchsorted(learners, curves.learner), curves.anchors
    scores = curves.scores_at(anchors)
    parts = []
    for position in _segments(curves[own], anchors, shard):
        known = ~np.isnan(scores[:, position:])
        rows = np.flatnonzero(known[:, 0] & known[:, 1:].any(axis=1))
        segments, asked = curves[rows].up_to(anchors[position]), known[rows, 1:]
        pairs = segments.rival_pairs()
        pairs = pairs[own[rows][pairs].any(axis=1)]
        # Rivals share their targets: those that any curve of the dataset has.
        shared = pd.DataFrame(asked).groupby(segments.dataset_index).transform("any").to_numpy()
        forecast = method(Task(segments, np.where(shared, anchors[position + 1 :], np.nan), pairs, reference))

        curve, target = np.nonzero(asked & own[rows, None] & ~np.isnan(forecast.prediction))
        picks = np.full((len(learners), *asked.shape), np.nan, np.float32)
        picks[slots[rows[pairs[:, 1]]], pairs[:, 0]] = forecast.picks
        picks[slots[rows[pairs[:, 0]]], pairs[:, 1]] = 1 - forecast.picks
        columns = {
            "curve": rows[curve],
            "segment": np.full(len(curve), anchors[position]),
            "target": anchors[position + 1 + target],
            "prediction": forecast.prediction[curve, target],
            "truth": scores[rows[curve], position + 1 + target],
        }
        parts.append((columns | _extras(forecast, curve, target), picks[:, curve, target]))
    return _tables(curves, learners, parts)


def _wanted(name: str) -> list[str]:
    return [] if name == ALL else [unquote(name)]


def _segments(curves: Curves, anchors: Array, shard: Shard) -> Array:
    available = np.unique(curves.sizes[curves.sizes < curves.last_sizes[:, None]])
    names = [path_name(size) for size in available]
    if shard.segment != ALL and shard.segment not in names:
        place = "The study" if shard.dataset == ALL else f"Dataset {unquote(shard.dataset)}"
        raise CurvecastError(f"{place} has no segment {shard.segment} with a target. It has: {', '.join(names)}.")
    if not names:
        raise CurvecastError("No curve has two sizes, so there is nothing to extrapolate.")
    return np.searchsorted(anchors, available if shard.segment == ALL else available[[names.index(shard.segment)]])


def _extras(forecast: Forecast, curve: Array, target: Array) -> dict[str, Array]:
    extras: dict[str, Array] = {}
    if forecast.status is not None and forecast.fit_error is not None:
        extras |= {"status": forecast.status[curve], "fit_error": forecast.fit_error[curve]}
    if forecast.quantiles is not None:
        extras |= dict(zip(QUANTILE_COLUMNS, forecast.quantiles[curve, target].T.astype(np.float32), strict=True))
    return extras


def _tables(
    curves: Curves, learners: Array, parts: list[tuple[dict[str, Array], Array]]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    columns = {name: np.concatenate([part[name] for part, _ in parts]) for name in parts[0][0]}
    curve = columns.pop("curve")
    if (curves.anchors % 1 == 0).all():
        columns |= {name: columns[name].astype(int) for name in ("segment", "target")}
    if "status" in columns:
        columns["status"] = pd.array(STATUS_NAMES, TEXT).take(columns["status"])
    labels = {"learner": pd.array(curves.learner, TEXT).take(curve), "dataset": pd.Index(curves.dataset).take(curve)}
    predictions = pd.DataFrame(labels | columns, copy=False)
    picks = np.hstack([picks for _, picks in parts])
    by_rival = pd.DataFrame(picks.T, columns=[f"vs_{name}" for name in learners], copy=False)
    return predictions, pd.concat([predictions[PREDICTION_KEYS], by_rival], axis=1)
