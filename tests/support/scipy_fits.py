"""SciPy's least squares on the engine's problems: the tests' check, and the benchmarks' peer."""

import numpy as np
from scipy.optimize import least_squares

from curvecast.methods.parametric.engine import pack_points
from curvecast.methods.parametric.starts import random_starts


def real_problems(curves, model, count, seed):
    """Sizes, scores, packed points and ten random starts for real segments of 5 to 16 anchors."""
    random = np.random.default_rng(seed)
    curves = curves[curves.lengths > 5]
    curves = curves[np.sort(random.choice(len(curves), count, replace=False))]
    seen = curves.up_to(curves.sizes[np.arange(count), random.integers(4, curves.lengths - 1)])
    x = seen.sizes / (1 if model.raw_sizes else curves.last_sizes[:, None])
    points = pack_points(x, seen.scores, 1.0 * ~np.isnan(x))
    return x, seen.scores, points, random_starts(model, [f"{seed}/{number}" for number in range(count)])


def scipy_loss(model, x, y, start, method="lm"):
    x, y, formula = x[~np.isnan(x)], y[~np.isnan(x)], compile(model.formula, "formula", "eval")
    names = {"exp": np.exp, "log": np.log, "x": x}
    with np.errstate(all="ignore"):
        result = least_squares(
            lambda p: eval(formula, names, dict(zip(model.bounds, p, strict=True))) - y, start, method=method
        )
    return 2 * result.cost
