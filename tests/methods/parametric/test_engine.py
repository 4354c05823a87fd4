import os
import subprocess
import sys

import numba
import numpy as np
import pytest
import torch
from scipy_fits import real_problems, scipy_loss

from curvecast.methods.models import MODELS
from curvecast.methods.parametric import lanes, vector_math
from curvecast.methods.parametric.engine import fit, pack_points
from curvecast.methods.parametric.objective import compiled_objective, evaluate
from curvecast.methods.parametric.starts import fixed_starts, random_starts
from curvecast.methods.shared import status
from curvecast.methods.shared.weights import anchor_weights


@pytest.mark.parametrize(("real", "tolerance"), [("float32", 2e-6), ("float64", 1e-13)])
def test_exp_and_log_match_numpy(real, tolerance):
    exp, log = getattr(vector_math, f"exp_{real}"), getattr(vector_math, f"log_{real}")
    apply_exp, apply_log = numba.vectorize(lambda x: exp(x)), numba.vectorize(lambda x: log(x))
    x = np.linspace(-20, 20, 2001, dtype=real)
    np.testing.assert_allclose(apply_exp(x), np.exp(x.astype(float)), rtol=tolerance)
    np.testing.assert_allclose(apply_log(np.exp(x)), np.log(np.exp(x).astype(float)), rtol=tolerance, atol=tolerance)
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(apply_exp(np.array([-1e4, 1e4, np.nan], real)), [0, np.inf, np.nan], atol=1e-30)
        assert np.isnan(apply_log(np.array([-1, 0, np.nan], real))).all()


@pytest.mark.parametrize("name", MODELS)
def test_derivatives_match_autograd(name):
    model, count = MODELS[name], len(MODELS[name].bounds)
    x = np.array([[0.02, 0.05, 0.2, 0.6]]) * (1000 if model.raw_sizes else 1)
    y, weights, unseen = np.array([[0.5, 0.62, 0.7, 0.73]]), np.array([[1.0, 2, 4, 9]]), 1.5 * x[:, -1:]
    start = random_starts(model, [name])[0, 0]
    points = np.repeat(pack_points(x, y, weights, unseen)[0, :, :, None], lanes.LANES, axis=2)
    state = np.zeros((lanes.STATE_ROWS, lanes.LANES))
    state[:count] = start[:, None]
    objective = compiled_objective(model, "hessian", "float64")
    objective(points.ctypes.data_as(objective.argtypes[0]), len(points), state.ctypes.data_as(objective.argtypes[2]))

    def half_loss(parameters):
        names = {"exp": torch.exp, "log": torch.log, "x": torch.tensor(np.hstack([x, unseen])[0])}
        f = eval(model.formula, names, dict(zip(model.bounds, parameters, strict=True)))
        penalty = 100 * weights.mean() * (f[-1] - f[-1].clamp(0, 1)) ** 2
        return ((torch.tensor(weights[0]) * (f[:-1] - torch.tensor(y[0])) ** 2).sum() + penalty) / 2

    at = torch.tensor(start)
    hessian = state[lanes.CURVATURE :, 0].reshape(4, 4)[:count, :count]
    np.testing.assert_allclose(state[lanes.LOSS, 0], 2 * half_loss(at), rtol=1e-10)
    np.testing.assert_allclose(state[lanes.GRADIENT :][:count, 0], torch.func.grad(half_loss)(at), rtol=1e-8)
    expected = torch.autograd.functional.hessian(half_loss, at)
    np.testing.assert_allclose(hessian, np.tril(expected), rtol=1e-7, atol=1e-10)


@pytest.mark.parametrize("name", MODELS)
def test_every_random_start_is_defined_at_every_size(name):
    model = MODELS[name]
    starts = random_starts(model, map(str, range(50))).reshape(-1, len(model.bounds))
    sizes = np.geomspace(2, 1e9, 20) if model.raw_sizes else np.geomspace(1e-5, 1, 20)
    assert np.isfinite(evaluate(model, starts, sizes)).all()


@pytest.mark.parametrize("weight_decay", [0.0, 0.5])
def test_adam_follows_pytorch(lcdb, weight_decay):
    """For 60 steps, before float32 rounding has had time to grow."""
    curves, model = lcdb[lcdb.last_sizes > 256][::40].up_to(256), MODELS["mmf4"]
    points = pack_points(curves.sizes, curves.scores, anchor_weights("exponential", curves.lengths, 9))
    ours, theirs = (
        fit(model, points, fixed_starts(model, len(curves)), "adam", engine, steps=60, weight_decay=weight_decay)
        for engine in ("numba", "torch")
    )
    np.testing.assert_allclose(ours.parameters, theirs.parameters, atol=2e-4)
    np.testing.assert_allclose(ours.loss, theirs.loss, rtol=0.01, atol=1e-5)


@pytest.mark.slow
def test_levenberg_marquardt_is_no_worse_than_scipy(lcdb):
    """On 99% of real segments. Now and then either one finds a valley that the other misses."""
    worse = []
    for model in MODELS.values():
        x, y, points, starts = real_problems(lcdb, model, 20, seed=1)
        theirs = np.array([min(scipy_loss(model, x[i], y[i], start) for start in starts[i, :2]) for i in range(20)])
        worse += list(~(fit(model, points, starts[:, :2]).loss <= 1.01 * theirs + 1e-8))
    assert np.mean(worse) <= 0.01


@pytest.mark.parametrize("optimiser", ["lm", "newton"])
def test_exact_curve_is_recovered(optimiser):
    x, model = np.geomspace(0.01, 0.5, 8)[None], MODELS["pow3"]
    fits = fit(model, pack_points(x, 0.9 - 0.05 * x**-0.4, np.ones_like(x)), fixed_starts(model, 1), optimiser)
    np.testing.assert_allclose(fits.parameters, [[0.9, 0.05, 0.4]], atol=1e-4)
    assert fits.status == status.CONVERGED


def test_a_fit_that_runs_out_of_steps_says_so():
    x, model = np.geomspace(0.01, 0.5, 8)[None], MODELS["pow3"]
    points = pack_points(x, 0.9 - 0.05 * x**-0.4, np.ones_like(x))
    assert fit(model, points, fixed_starts(model, 1), steps=3).status == status.UNCONVERGED
    assert fit(model, points, fixed_starts(model, 1), "adam", steps=30).status == status.UNCONVERGED


@pytest.mark.parametrize("optimiser", ["lm", "newton", "adam"])
@pytest.mark.parametrize("start", [(1, 1, 0.5, -5), (1, 1, 900, 0)], ids=["undefined", "overflows"])
def test_a_hopeless_start_is_a_failure_and_not_a_fit(optimiser, start):
    x = np.array([[0.01, 0.02, 0.04]])
    fits = fit(MODELS["pow4"], pack_points(x, x + 0.5, np.ones_like(x)), np.array([[start]]), optimiser)
    assert fits.status == status.FAILED
    assert np.isnan(fits.parameters).all()


@pytest.mark.parametrize("optimiser", ["lm", "adam"])
def test_a_fit_does_not_depend_on_its_batch(lcdb, optimiser):
    model = MODELS["mmf4"]
    _, _, points, starts = real_problems(lcdb, model, 300, seed=2)
    together = fit(model, points, starts[:, :2], optimiser).parameters
    np.testing.assert_array_equal(
        fit(model, points[277:280], starts[277:280, :2], optimiser).parameters, together[277:280]
    )


def test_weights_on_paper():
    lengths = np.array([3])
    assert anchor_weights("exponential", lengths, 4).tolist() == [[1, 2, 4, 0]]
    assert anchor_weights("quadratic", lengths, 4).tolist() == [[1, 4, 9, 0]]
    assert anchor_weights("uniform", lengths, 4).tolist() == [[1, 1, 1, 0]]
    assert anchor_weights("exponential", np.array([500]), 500).max() == 2**31


def test_one_model_compiles_alone_and_only_once(tmp_path):
    program = (
        "import sys; from curvecast.methods import models; from curvecast.methods.parametric import objective;"
        "objective.compiled_objective(models.MODELS['lin2'], 'gradient', 'float32'); print('sympy' in sys.modules)"
    )
    environment = os.environ | {"CURVECAST_CACHE": str(tmp_path)}
    runs = [subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) for _ in range(2)]
    assert runs == ["True\n", "False\n"]
    assert len(list(tmp_path.rglob("curvecast_*.py"))) == len(list(tmp_path.rglob("*.nbc"))) == 1


def test_logpower3_has_its_value_where_its_midpoint_runs_off():
    far_off = np.array([[1.6, 1000.0, -0.001]])
    assert evaluate(MODELS["logpower3"], far_off, np.array([1.0])).item() == pytest.approx(1.6 / (1 + np.e))
