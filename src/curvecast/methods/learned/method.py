"""Learned: a small network, trained on LCDB and synthetic curves, that gives quantiles and odds for pairs."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import DATA, intact
from curvecast._helpers.threads import available_threads
from curvecast.curves import Curves
from curvecast.methods.contract import Forecast, Task, pick
from curvecast.methods.learned.features import describe, name_codes, unlink
from curvecast.methods.learned.open_ended import AsLoss
from curvecast.methods.learned.uncertainty import MEDIAN, circumstances, log_odds_of_beating, spread, widen
from curvecast.methods.options import LearnedOptions

MOST_RIVALS = 32  # a dataset's curves inform each other in groups of at most this many
CURVES_AT_ONCE = 1024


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


def forecast(task: Task, options: LearnedOptions) -> Forecast:
    segments = task.segments
    as_loss = AsLoss.of(segments) if segments.metric.open_ended else None
    inputs, level = _inputs(replace(task, segments=as_loss.losses(segments)) if as_loss else task, options.sees)
    folds = np.zeros(len(segments), int) if task.folds is None else task.folds
    batches = _sets(segments, folds, "rivals" in options.sees)
    changes, loadings_by_batch = [], []
    for sets in batches:
        model = load_model(task.trained, int(folds[sets[0, 0]]))
        change, loadings = model.run({name: values[sets] for name, values in inputs.items()})
        changes.append(change)
        loadings_by_batch.append(loadings)
    change, loadings = _by_curve(changes, batches), _by_curve(loadings_by_batch, batches)

    linked = np.where(np.isnan(task.targets)[..., None], np.nan, level[:, None, None] + change)
    beliefs = (linked[..., MEDIAN], spread(linked), loadings)
    first, second = (tuple(values[curves] for values in beliefs) for curves in task.pairs.T)
    log_odds = log_odds_of_beating(first, second)
    quantiles = as_loss.scores(linked) if as_loss else unlink(linked, segments.metric.bounded)
    return Forecast(
        prediction=quantiles[..., MEDIAN],
        picks=pick(log_odds, np.zeros(1)),
        quantiles=quantiles,
        probabilities=(1 + np.tanh(log_odds / 2)) / 2,
        loadings=loadings,
    )


def _inputs(task: Task, sees: Collection[str]) -> tuple[dict[str, Array], Array]:
    """The network's inputs, a row for each curve; and the last scores on the link scale, in full precision."""
    segments, count = task.segments, len(task.segments)
    if "train_scores" not in sees:
        segments = replace(segments, train_scores=np.full(segments.sizes.shape, np.nan))
    if "stderrs" not in sees:
        segments = replace(segments, stderrs=np.full(segments.sizes.shape, np.nan))
    names = _known_names(segments) if "name" in sees else np.zeros(count, np.int64)
    described = describe(segments, names, size_known=segments.counted)
    inputs = {
        "features": described.features,
        "level": described.level.astype(np.float32),
        "octave": described.octave.astype(np.float32),
        "name": names,
        "group": np.zeros(count, np.int64),
        "ahead": np.nan_to_num(np.log2(task.targets) - described.octave[:, None]).astype(np.float32),
    }
    return inputs, described.level


def _by_curve(outputs: list[Array], batches: list[Array]) -> Array:
    """Each batch's `[set, curve, …]` output, as one `[curve, …]` array in the task's order."""
    rows = np.concatenate([output.reshape(-1, *output.shape[2:]) for output in outputs])
    return rows[np.argsort(np.concatenate(batches, axis=None))]


def _known_names(segments: Curves) -> Array:
    """Anyone may call a model MLP or SGD. They stand for LCDB's learners only beside others of its names."""
    codes, dataset = name_codes(segments.learner), segments.dataset_index
    telling = (codes > 0) & (segments.learner != "MLP") & (segments.learner != "SGD")
    return np.where(np.bincount(dataset, telling)[dataset] > 0, codes, 0)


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
