"""The network at work: segments in, calibrated quantiles at the knots out."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import DATA, intact
from curvecast._helpers.threads import thread_map
from curvecast.curves import Curves
from curvecast.methods.learned.features import Described, blocks, describe
from curvecast.methods.learned.knots import KNOTS
from curvecast.methods.learned.names import known_names
from curvecast.methods.learned.uncertainty import circumstances, spread, widen

MOST_RIVALS = 32  # a dataset's curves inform each other in groups of at most this many
CURVES_AT_ONCE = 512


@dataclass(frozen=True)
class Beliefs:
    described: Described
    change: Array  # [curve, knot, level]: quantiles on the link scale, less the last score
    loadings: Array  # [curve, knot, factor]
    usual_miss: Array  # [curve, knot]: the spread that the network gave, whatever has narrowed it since
    lawful: Array  # [curve]: how far an exact power law has taken the network's place, from 0 to 1


@dataclass(frozen=True)
class Model:
    session: onnxruntime.InferenceSession
    calibration: Array

    def run(self, inputs: dict[str, Array]) -> tuple[Array, Array]:
        """From `[set, curve, …]` inputs: calibrated quantiles and loadings, as `[curve, knot, …]`."""
        change, loadings = (output.reshape(-1, *output.shape[2:]) for output in self.session.run(None, inputs))
        change[:, 1] = (change[:, 0] + change[:, 2]) / 2  # few real targets are this near, so the knot would be a kink
        known = circumstances(inputs["features"].reshape(len(change), -1), has_rivals(inputs), KNOTS)
        return widen(change, known, self.calibration), loadings


def has_rivals(inputs: dict[str, Array]) -> Array:
    """For each curve of each set, whether another informs it."""
    together = (inputs["group"][:, :, None] == inputs["group"][:, None]) & (inputs["informs"][:, None] > 0)
    return (together.sum(axis=2) > inputs["informs"]).ravel()


def open_network(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # whole batches side by side are quicker than each step shared out
    with intact(path):
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


@cache
def load_model(folder: Path | None, fold: int) -> Model:
    """A fold's network from a folder of trained ones; without a folder, the one that ships."""
    network = folder / f"fold{fold}.onnx" if folder else DATA / "learned.onnx"
    with intact(network.with_suffix(".json")):
        calibration = np.array(json.loads(network.with_suffix(".json").read_text()))
    return Model(open_network(network), calibration)


def believe(segments: Curves, sees: Collection[str], trained: Path | None, folds: Array) -> Beliefs:
    """The segments are shares or losses."""
    if "train_scores" not in sees:
        segments = replace(segments, train_scores=np.full(segments.sizes.shape, np.nan))
    if "stderrs" not in sees:
        segments = replace(segments, stderrs=np.full(segments.sizes.shape, np.nan))
    names = known_names(segments) if "name" in sees else np.zeros(len(segments), np.int64)
    described = describe(segments, names, size_known=segments.counted)
    inputs = network_inputs(described, names, np.zeros(len(segments), np.int64))
    group = segments.dataset_index if "rivals" in sees else np.arange(len(segments))
    batches = _sets(group, segments.constant, folds)
    models = {fold: load_model(trained, int(fold)) for fold in np.unique(folds)}
    outputs = thread_map(
        lambda sets: models[folds[sets[0, 0]]].run({name: values[sets] for name, values in inputs.items()}), batches
    )
    order = np.argsort(np.concatenate(batches, axis=None))
    change, loadings = (np.concatenate(parts)[order] for parts in zip(*outputs, strict=True))
    return Beliefs(described, change, loadings, spread(change), np.zeros(len(change)))


def network_inputs(described: Described, name: Array, group: Array) -> dict[str, Array]:
    """A row for each curve. A constant curve learns from its rivals, and tells them nothing."""
    numbers = {**vars(described), "informs": 1 - blocks(described.features, "constant")[:, 0]}
    return {key: values.astype(np.float32) for key, values in numbers.items()} | {"name": name, "group": group}


def _sets(group: Array, constant: Array, folds: Array) -> list[Array]:
    """`[set, curve]` indices. A batch has sets of one size and fold, so that nothing needs padding."""
    start, count = np.searchsorted(group, group), np.bincount(group)[group]
    varying_before = np.cumsum(~constant) - ~constant
    varying = np.bincount(group, ~constant)[group].astype(int)
    # Constant curves do not count in parting a large group, unless it has too many of them.
    counts_all = count - varying > MOST_RIVALS
    place = np.where(counts_all, np.arange(len(group)) - start, varying_before - varying_before[start])
    count = np.where(counts_all, count, varying.clip(min=1))
    parts = -(-count // MOST_RIVALS)
    _, first, size = np.unique(
        start + place.clip(max=count - 1) * parts // count, return_index=True, return_counts=True
    )
    batches = []
    for curves, fold in np.unique(np.column_stack([size, folds[first]]), axis=0):
        sets = first[(size == curves) & (folds[first] == fold), None] + np.arange(curves)
        batches += np.array_split(sets, -(-sets.size // CURVES_AT_ONCE))
    return batches
