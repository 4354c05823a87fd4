"""Learned: a small network, trained on LCDB and synthetic curves, that gives quantiles and odds for pairs."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from curvecast.arrays import Array
from curvecast.curves import Curves
from curvecast.files import DATA, intact
from curvecast.folds import fold_of
from curvecast.methods.contract import Forecast, Task
from curvecast.methods.features import describe, name_codes, unlink
from curvecast.methods.uncertainty import MEDIAN, circumstances, log_odds_of_beating, spread, widen
from curvecast.metrics import pick
from curvecast.threads import available_threads

MOST_RIVALS = 32  # a dataset's curves inform each other in groups of at most this many
CURVES_AT_ONCE = 1024
EVERYTHING = ("name", "rivals", "train_scores", "stderrs")


@dataclass(frozen=True)
class Model:
    session: onnxruntime.InferenceSession
    calibration: Array

    def run(self, inputs: dict[str, Array]) -> tuple[Array, Array]:
        """Calibrated quantiles of the change on the link scale, and loadings."""
        change, loadings = self.session.run(None, inputs)
        known = circumstances(inputs["features"], inputs["group"], inputs["ahead"])
        return widen(change, known, self.calibration), loadings


def open_network(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = available_threads()
    with intact(path):
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


@cache
def load_model(folder: Path | None, fold: int) -> Model:
    """A fold's network from a folder of trained ones; without a folder, the one that ships."""
    network = folder / f"fold{fold}.onnx" if folder else DATA / "learned.onnx"
    with intact(network.with_suffix(".json")):
        calibration = np.array(json.loads(network.with_suffix(".json").read_text()))
    return Model(open_network(network), calibration)


def forecast(task: Task, sees: Collection[str] = EVERYTHING) -> Forecast:
    segments, blank = task.segments, np.full(task.segments.sizes.shape, np.nan)
    hidden: dict[str, Any] = {field: blank for field in ("train_scores", "stderrs") if field not in sees}
    segments = replace(segments, **hidden)
    described = describe(
        segments, _known_names(segments) * ("name" in sees), np.full(len(segments), not segments.shares)
    )
    ahead = np.nan_to_num(np.log2(task.targets) - described.octave[:, None])
    inputs = {name: values.astype(np.float32) for name, values in (vars(described) | {"ahead": ahead}).items()}
    inputs |= {"name": described.name, "group": np.zeros(len(segments), np.int64)}

    folds = fold_of(segments.family) if task.trained else np.zeros(len(segments), int)
    batches = _sets(segments, folds, "rivals" in sees)
    outputs = [
        load_model(task.trained, int(folds[sets[0, 0]])).run({name: values[sets] for name, values in inputs.items()})
        for sets in batches
    ]
    order = np.argsort(np.concatenate(batches, axis=None))
    change, loadings = (
        np.concatenate([part.reshape(-1, *part.shape[2:]) for part in parts])[order]
        for parts in zip(*outputs, strict=True)
    )

    linked = np.where(np.isnan(task.targets)[..., None], np.nan, described.level[:, None, None] + change)
    quantiles, beliefs = (unlink(linked, segments.metric.bounded), (linked[..., MEDIAN], spread(linked), loadings))
    first, second = (tuple(values[curves] for values in beliefs) for curves in task.pairs.T)
    log_odds = log_odds_of_beating(first, second)
    return Forecast(
        quantiles[..., MEDIAN], pick(log_odds, np.zeros(1)), quantiles, (1 + np.tanh(log_odds / 2)) / 2, loadings
    )


def _known_names(segments: Curves) -> Array:
    """Anyone may call a model MLP or SGD. They stand for LCDB's learners only beside others of its names."""
    codes, dataset = name_codes(segments.learner), segments.dataset_index
    telling = (codes > 0) & (segments.learner != "MLP") & (segments.learner != "SGD")
    return codes * (np.bincount(dataset, telling)[dataset] > 0)


def _sets(segments: Curves, folds: Array, with_rivals: bool) -> list[Array]:
    """`[set, curve]` indices. A batch has sets of one size and fold, so that nothing needs padding."""
    group = segments.dataset_index if with_rivals else np.arange(len(segments))
    start, count = np.searchsorted(group, group), np.bincount(group)[group]
    parts = -(-count // MOST_RIVALS)
    _, first, size = np.unique(
        start + (np.arange(len(group)) - start) * parts // count, return_index=True, return_counts=True
    )
    batches = []
    for curves, fold in np.unique(np.column_stack([size, folds[first]]), axis=0):
        sets = first[(size == curves) & (folds[first] == fold), None] + np.arange(curves)
        batches += np.array_split(sets, -(-sets.size // CURVES_AT_ONCE))
    return batches
