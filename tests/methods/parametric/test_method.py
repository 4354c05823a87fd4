"""Formulas as methods."""

import numpy as np
import pytest
from samples import curves_from, method_named

from curvecast.methods.contract import Task
from curvecast.methods.models import MODEL_NAMES, MODELS
from curvecast.methods.options import ParametricOptions
from curvecast.methods.parametric.method import forecast_from
from curvecast.methods.shared.status import FAILED


@pytest.mark.parametrize("model", MODEL_NAMES)
def test_awkward_curves_end_in_finite_predictions(model):
    flat, falling, single, wild = [0.5] * 4, [0.9, 0.7, 0.5, 0.2], [0.6, *[np.nan] * 3], [0, 1, 0, 1]
    curves = curves_from([[flat, falling, single, wild, [0] * 4]])
    forecast = method_named(model if model == "last1" else f"{model}-newton")(
        Task(curves, np.tile([64.0, 4e4], (5, 1)))
    )
    assert np.isfinite(forecast.prediction).all()
    assert forecast.prediction[0, 0] == pytest.approx(0.5, abs=0.05)


def test_a_failed_fit_is_scored_as_last_and_says_so():
    task = Task(curves_from([[[0.5, 0.6, 0.65]]]), np.array([[99.0]]))
    forecast = forecast_from(task, MODELS["pow4"], np.array([[[1, 1, 0.5, -5]]]), ParametricOptions(model="pow4"))
    assert (forecast.prediction.item(), forecast.status.item()) == (0.65, FAILED)


def test_the_penalty_and_clipping_keep_a_steep_curve_in_range():
    task = Task(curves_from([[[0.5, 0.6, 0.7, 0.8]]]), np.array([[4096.0]]))
    plain, penalised, clipped = (
        method_named(name)(task).prediction.item() for name in ("log2-plain", "log2", "log2-plain-clipped")
    )
    assert plain > 2
    assert 1 < penalised < 1.01
    assert clipped == 1
