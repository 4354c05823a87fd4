"""The code that trains what ships."""

from dataclasses import replace
from itertools import islice

import numpy as np
import onnxruntime
import pytest
import torch
from samples import field_runs
from scipy.stats import norm

from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.names import name_codes
from curvecast.methods.learned.uncertainty import CIRCUMSTANCES, widen
from curvecast.methods.models import MODELS
from curvecast.study.sources.families import fold_of
from curvecast.study.sources.fields.catalogue import SOURCES, TEST_ONLY
from curvecast.study.training.calibration import calibrate
from curvecast.study.training.examples.bank import ANCHORS, Bank
from curvecast.study.training.examples.batches import INPUTS, batches
from curvecast.study.training.examples.material import Material
from curvecast.study.training.network import train as training
from curvecast.study.training.network.export import export
from curvecast.study.training.network.muon import Muon
from curvecast.study.training.network.train import loss, train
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
def material(lcdb):
    values = np.full((5, 40, 20, len(ANCHORS), 3), np.nan, np.float32)
    few = lcdb[lcdb.dataset_index < 40]
    values[:, few.dataset_index, name_codes(few.learner) - 1, :, 0] = few.scores_at(ANCHORS)[:, None]
    values[4] -= 1.5
    metrics, families = (
        ["accuracy", "accuracy", "auc", "auc", "logloss"],
        few.family[np.unique(few.dataset_index, True)[1]],
    )
    bank = Bank(values, np.array(metrics), np.array([25, 3, 25, 3, 25]), families.astype(str))
    return Material(bank, {name: field_runs(seed) for seed, name in enumerate(SOURCES)})


def first_batches(material):
    return [batch["truth"] for batch in islice(batches(material, Recipe(sets=8)), 24)]


@pytest.mark.parametrize("fold", [1, 5])
def test_a_network_trains_on_every_other_fold_and_never_on_the_test_sources(material, fold, tmp_path, monkeypatch):
    def examples(material):
        material.lcdb.save(tmp_path / "bank.npz")
        for name, runs in material.sources.items():
            runs.to_parquet(tmp_path / f"{name}.parquet")
        drawn = []
        monkeypatch.setattr(training, "train", lambda material, recipe: first_batches(material))
        monkeypatch.setattr(training, "export", lambda truths, path: drawn.extend(truths))
        training.write_network(tmp_path / "bank.npz", sorted(tmp_path.glob("*.parquet")), fold, 1, tmp_path)
        return np.concatenate(drawn)

    def spoiled(lcdb_fold, source_folds):
        scale = np.where(fold_of(material.lcdb.family) == lcdb_fold, 0.9, 1).astype(np.float32)[:, None, None, None]
        sources = {
            name: runs.assign(score=runs["score"] * (0.9 if SOURCES[name].fold in source_folds else 1))
            for name, runs in material.sources.items()
        }
        return Material(replace(material.lcdb, values=material.lcdb.values * scale), sources)

    usual = examples(material)
    np.testing.assert_array_equal(examples(spoiled(fold, [fold, TEST_ONLY])), usual)
    assert not np.array_equal(examples(spoiled(4, [])), usual) and not np.array_equal(
        examples(spoiled(None, [4])), usual
    )


def test_muon_steps_as_torchs_does():
    torch.manual_seed(0)
    ours = [torch.randn(shape, requires_grad=True) for shape in ((8, 16), (8, 16), (16, 8))]
    theirs = [matrix.detach().clone().requires_grad_() for matrix in ours]
    optimisers = Muon(ours, 0.1, 0.1), torch.optim.Muon(theirs, 0.1, 0.1, adjust_lr_fn="match_rms_adamw")
    for _ in range(3):
        for our, their in zip(ours, theirs, strict=True):
            our.grad = their.grad = torch.randn_like(our)
        for optimiser in optimisers:
            optimiser.step()
    for our, their in zip(ours, theirs, strict=True):
        torch.testing.assert_close(our, their, atol=0.01, rtol=0)


def test_training_lowers_the_loss(material):
    torch.set_num_threads(1)
    recipe, material = Recipe(members=1, width=32, depth=1, sets=32), material.of_folds([0, 1, 2])
    batch = {
        name: torch.from_numpy(values) for name, values in next(batches(material, replace(recipe, seed=9))).items()
    }
    before, after = (loss(train(material, replace(recipe, steps=steps)).members[0], batch, 0) for steps in (1, 72))
    assert after < 0.8 * before


@pytest.mark.slow
def test_the_exported_network_matches_torch(material, tmp_path):
    network, batch = train(material, Recipe(steps=5, members=2, width=32, depth=1)), next(batches(material, Recipe()))
    for weights in network.parameters():  # as they are stored
        weights.data = weights.data.half().float()
    export(network, tmp_path / "network.onnx")
    inputs = {name: np.ascontiguousarray(batch[name][:5, :7]) for name in INPUTS}
    exported = onnxruntime.InferenceSession(tmp_path / "network.onnx").run(None, inputs)
    for ours, theirs in zip(exported, network(*map(torch.from_numpy, inputs.values())), strict=True):
        np.testing.assert_allclose(ours, theirs.detach(), atol=1e-4)
    assert b"curvecast/study" not in (tmp_path / "network.onnx").read_bytes()
