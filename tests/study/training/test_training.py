"""The code that trains what ships."""

from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import torch
from scipy.stats import norm

from curvecast.methods.contract import LEVELS
from curvecast.methods.learned import features
from curvecast.methods.learned.uncertainty import CIRCUMSTANCES, widen
from curvecast.methods.models import MODELS
from curvecast.study.sources.families import fold_of
from curvecast.study.training.calibration import calibrate
from curvecast.study.training.examples.bank import ANCHORS, Bank
from curvecast.study.training.examples.batches import INPUTS, batches
from curvecast.study.training.network.export import export
from curvecast.study.training.network.train import loss, train, train_ensemble
from curvecast.study.training.recipe import Recipe
from curvecast.study.training.starts import starts_by_fold


def test_a_folds_starts_do_not_depend_on_its_families(lcdb):
    curves = lcdb[::5]
    spoiled = replace(curves, scores=np.where(fold_of(curves.family)[:, None] == 2, curves.scores / 2, curves.scores))
    before, after = (starts_by_fold(given, MODELS["pow3"]).set_index("fold") for given in (curves, spoiled))
    assert before.loc[2].equals(after.loc[2]) and not before.loc[1].equals(after.loc[1])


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
    assert b"curvecast/study" not in (tmp_path / "network.onnx").read_bytes()
