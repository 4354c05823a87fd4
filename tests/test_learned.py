"""The learned method: the model that ships, and the code that trains it."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from samples import curves_from
from scipy.stats import norm

from curvecast.curves import Metric
from curvecast.files import DATA
from curvecast.fitting.models import MODELS
from curvecast.folds import OUTSIDE, fold_of, lcdb_families
from curvecast.methods import features, learned
from curvecast.methods.contract import LEVELS, Task
from curvecast.methods.uncertainty import CIRCUMSTANCES, widen
from curvecast.training.bank import ANCHORS, Bank
from curvecast.training.batches import INPUTS, batches
from curvecast.training.calibration import calibrate
from curvecast.training.export import export
from curvecast.training.recipe import Recipe
from curvecast.training.starts import starts_by_fold
from curvecast.training.train import loss, train, train_ensemble

LOSS = Metric("loss", bounded=False, factor=-1)
AHEAD = np.geomspace(1, 1000, 200)


def forecast(curves, times=AHEAD):
    return learned.forecast(Task(curves, curves.last_sizes[:, None] * times, curves.rival_pairs()))


def test_no_family_is_on_both_sides_of_a_fold():
    families = np.array(list(lcdb_families().values()))
    folds = fold_of(families)
    assert len(set(families)) == 151
    assert all(not set(families[folds == fold]) & set(families[folds != fold]) for fold in range(5))
    assert np.ptp(np.bincount(folds)) <= 1
    assert fold_of(np.array(["higgs", "3"])).tolist() == [OUTSIDE, OUTSIDE]


def test_a_fold_is_served_by_its_own_network(lcdb, monkeypatch, tmp_path):
    shipped, served = learned.load_model(None, 0), []
    monkeypatch.setattr(learned, "load_model", lambda folder, fold: served.append(fold) or shipped)
    for dataset in (3, 6, 12, 61):
        curves = lcdb[lcdb.dataset == dataset].up_to(45)
        learned.forecast(Task(curves, np.full((len(curves), 1), 64.0), trained=tmp_path))
        assert served.pop() == fold_of(curves.family)[0]


def test_a_folds_starts_do_not_depend_on_its_families(lcdb):
    curves = lcdb[::5]
    spoiled = replace(curves, scores=np.where(fold_of(curves.family)[:, None] == 2, curves.scores / 2, curves.scores))
    before, after = (starts_by_fold(given, MODELS["pow3"]).set_index("fold") for given in (curves, spoiled))
    assert before.loc[2].equals(after.loc[2]) and not before.loc[1].equals(after.loc[1])


@given(st.lists(st.floats(0, 1), min_size=1, max_size=300), st.floats(1e-3, 1e6), st.floats(1.001, 3))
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
    assert (described[0, features.FLAGS].tolist(), described[0, features.SPAN]) == ([0, 1, 1, 0], 2 / 4)


def test_calibration_mends_overconfidence():
    random = np.random.default_rng(0)
    circumstances = np.zeros((40_000, CIRCUMSTANCES))
    circumstances[:, 0], circumstances[::2, 1] = 1, 1
    truth, quantiles = (
        random.normal(size=40_000) * (1.2 + circumstances[:, 1]),
        np.tile(norm.ppf(LEVELS), (40_000, 1)),
    )
    widened = widen(
        quantiles, circumstances, calibrate([{"quantiles": quantiles, "circumstances": circumstances, "truth": truth}])
    )
    for half in (slice(0, None, 2), slice(1, None, 2)):
        np.testing.assert_allclose((truth[half, None] <= widened[half]).mean(axis=0), LEVELS, atol=0.015)


def test_the_model_is_small_and_runs_without_torch():
    assert (DATA / "learned.onnx").stat().st_size <= 5e6
    program = (
        "import sys, curvecast; curvecast.predict([1, 2], [.5, .6], at=4); "
        "print({'torch', 'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.fixture(scope="module")
def bank(lcdb):
    values = np.full((5, 40, 20, len(ANCHORS), 3), np.nan, np.float32)
    few = lcdb[lcdb.dataset_index < 40]
    values[:, few.dataset_index, features.name_codes(few.learner) - 1, :, 0] = few.scores_at(ANCHORS)[:, None]
    values[4] -= 1.5
    return Bank(
        values, np.array(["accuracy", "accuracy", "auc", "auc", "logloss"]), np.array([25, 3, 25, 3, 25]), np.arange(40)
    )


def test_training_lowers_the_loss(bank):
    torch.set_num_threads(1)
    recipe = Recipe(steps=100, width=32, depth=1)
    batch = {
        name: torch.from_numpy(values) for name, values in vars(next(batches(bank, replace(recipe, seed=9)))).items()
    }
    before, after = (loss(train(bank, replace(recipe, steps=steps)), batch, pair_weight=0) for steps in (1, 100))
    assert after < 0.8 * before


@pytest.mark.slow
def test_the_exported_network_matches_torch(bank, tmp_path):
    network, batch = train_ensemble(bank, Recipe(steps=5, width=32, depth=1)), next(batches(bank, Recipe()))
    for weights in network.parameters():  # as they are stored
        weights.data = weights.data.half().float()
    export(network, tmp_path / "network.onnx")
    inputs = {name: np.ascontiguousarray(getattr(batch, name)[:5, :7]) for name in INPUTS}
    exported = onnxruntime.InferenceSession(tmp_path / "network.onnx").run(None, inputs)
    for ours, theirs in zip(exported, network(*map(torch.from_numpy, inputs.values())), strict=True):
        np.testing.assert_allclose(ours, theirs.detach(), atol=1e-4)
    assert b"curvecast/training" not in (tmp_path / "network.onnx").read_bytes()
