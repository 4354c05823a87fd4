"""The learned method: the model that ships."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from samples import curves_from

from curvecast._helpers.files import DATA
from curvecast.methods.contract import Task
from curvecast.methods.learned import features
from curvecast.methods.learned import model as learned
from curvecast.methods.table import METHODS
from curvecast.metrics import Metric
from curvecast.study.grid.extrapolation import out_of_fold
from curvecast.study.sources.families import fold_of

LOSS = Metric("loss", "lower", low=0)
AHEAD = np.geomspace(1, 1000, 200)


def forecast(curves, times=AHEAD):
    return METHODS["learned"].build()(Task(curves, curves.last_sizes[:, None] * times, curves.rival_pairs()))


def test_a_fold_is_served_by_its_own_network(lcdb, monkeypatch, tmp_path):
    shipped, served = learned.load_model(None, 0), []
    monkeypatch.setattr(learned, "load_model", lambda folder, fold: served.append(fold) or shipped)
    for dataset in (3, 6, 12, 61):
        curves = lcdb[lcdb.dataset == dataset].up_to(45)
        out_of_fold(METHODS["learned"].build(), tmp_path)(Task(curves, np.full((len(curves), 1), 64.0)))
        assert served.pop() == fold_of(curves.family)[0]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=300), st.floats(1e-3, 1e6), st.floats(1.001, 3))
@example([0, 0, 1e-200], 1, 2)
@example([0.5, 0.9, 1, 1], 1, 2)
def test_any_curve_gives_ordered_quantiles_in_range(scores, first, step):
    step = min(step, 1e9 ** (1 / len(scores)))
    quantiles = forecast(curves_from([[scores]], first * step ** np.arange(len(scores)))).quantiles
    assert (np.diff(quantiles) >= 0).all() and quantiles.min() >= 0 and quantiles.max() <= 1
    assert np.abs(np.diff(quantiles[..., 5], axis=1)).max() < 0.03


def test_the_unit_of_a_loss_does_not_matter():
    losses = -np.array([[[3.0, 2.2, 1.7, 1.4]]])
    small, large = (forecast(curves_from(losses * unit, [100, 200, 400, 800], metric=LOSS)) for unit in (1e-6, 1e9))
    np.testing.assert_allclose(small.quantiles * 1e15, large.quantiles, rtol=1e-4)
    assert (small.quantiles < 0).all()


@pytest.mark.parametrize("exponent", [0.25, 0.4])
def test_a_deep_networks_power_law_is_followed_fifty_times_ahead(exponent):
    sizes = np.array([500, 1000, 2000, 4000, 8000])

    def auroc(size):
        return 0.97 - 0.25 * (size / 500) ** -exponent

    result = forecast(curves_from([[auroc(sizes) + np.array([4, -3, 1, -2, 1]) / 1000]], sizes), np.array([50]))
    assert result.quantiles[0, 0, 2] < auroc(400_000) < result.quantiles[0, 0, -3]
    assert abs(result.prediction.item() - auroc(400_000)) < (auroc(400_000) - auroc(8000)) / 2


def test_odds_follow_the_gap_between_learners():
    base = np.array([0.6, 0.66, 0.7, 0.73])
    odds = [
        forecast(curves_from([[base + gap, base]]), np.array([2])).probabilities.item() for gap in (-0.2, 0, 0.01, 0.2)
    ]
    assert odds == sorted(odds) and odds[0] < 0.05 and odds[1] == pytest.approx(0.5, abs=1e-3) and odds[3] > 0.95


def test_the_named_features_are_where_calibration_expects_them():
    curves = curves_from([[[-3, -2, -1]]], [8, 16, 32], metric=LOSS)
    described = features.describe(replace(curves, stderrs=curves.sizes), np.array([0]), np.array([True])).features
    assert described.shape == (1, features.FEATURES)
    expected = {"has_train_scores": 0, "has_stderrs": 1, "is_loss": 1, "has_name": 0, "span": 2 / 4}
    assert {name: features.blocks(described, name).item() for name in expected} == expected


def test_the_model_is_small_and_runs_without_torch():
    assert (DATA / "learned.onnx").stat().st_size <= 8e6
    program = (
        "import sys, curvecast; curvecast.predict([1, 2], [.5, .6], at=4); "
        "print({'torch', 'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
