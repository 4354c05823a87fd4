"""The trained network as an ONNX file, so that prediction needs no torch."""

import warnings

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from curvecast._helpers.files import PathLike, atomic
from curvecast.methods.learned.features import FEATURES
from curvecast.methods.learned.knots import KNOTS
from curvecast.study.training.examples.batches import INPUTS
from curvecast.study.training.network.architecture import Ensemble


def export(network: Ensemble, path: PathLike) -> None:
    level, octave, pace, informs = (torch.ones(3, 5) for _ in range(4))
    name, group = (torch.zeros(3, 5, dtype=torch.long) for _ in range(2))
    inputs = (torch.zeros(3, 5, FEATURES), level, octave, pace, informs, name, group)
    shapes = {name: {0: "sets", 1: "curves"} for name in INPUTS}
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(network, inputs, input_names=INPUTS, dynamic_shapes=shapes, verbose=False)
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with the paths of the machine that trained
    model = program.model_proto
    _store_in_half_precision(model.graph)
    with atomic(path) as scratch:
        scratch.write_bytes(model.SerializeToString())


def _store_in_half_precision(graph: onnx.GraphProto) -> None:
    """Halves the file. The matrices are widened again as it is loaded, so the arithmetic stays in float32."""
    for weights in graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) == 2 and min(weights.dims) > len(KNOTS):
            name, stored = weights.name, f"{weights.name}.half"
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), stored))
            graph.node.insert(0, helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT))
