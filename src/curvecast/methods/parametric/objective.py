"""A model's value, and its compiled objective."""

import sys
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import write_text
from curvecast.methods.models import Model
from curvecast.methods.shared.compilation import cache_folder, say_that_it_compiles


def evaluate(model: Model, parameters: Array, x: Array) -> Array:
    """`[fit, point]` values from `[fit, parameter]` parameters; NaN or infinite where the model is undefined."""
    names = dict(zip(model.bounds, parameters.T[:, :, None], strict=True))
    with np.errstate(all="ignore"):
        return eval(model.formula, {"exp": np.exp, "log": np.log, "x": x, **names})


def compiled_objective(model: Model, order: str, real: str, ranges: bool = True) -> Any:
    """Only this model is derived and compiled, and only once: later runs do not even import SymPy."""
    name = (
        f"curvecast_{order}_{real}_{ranges:d}_{sha256(f'{model.formula}{[*model.bounds]}'.encode()).hexdigest()[:12]}"
    )
    if name not in sys.modules:
        path = cache_folder() / f"{name}.py"
        if not path.exists():
            say_that_it_compiles()
            from curvecast.methods.parametric.derive import objective_source

            write_text(objective_source(model, order, real, ranges), path)
        spec = spec_from_file_location(name, path)
        assert spec and spec.loader
        sys.modules[name] = module_from_spec(spec)  # numba's cache finds the module by name
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name].objective.ctypes
