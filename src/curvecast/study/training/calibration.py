"""Calibration: on families and sources that it has not met, a network is surer than it should be. Fit by how much."""

import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import write_text
from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.model import has_rivals, open_network
from curvecast.methods.learned.uncertainty import MEDIAN, circumstances
from curvecast.study.training.examples.batches import INPUTS, batches
from curvecast.study.training.examples.material import Material
from curvecast.study.training.recipe import AS_MEASURED

BATCHES = 12  # for each source
SMOOTHING, RIDGE = 0.05, 0.005


def write_calibrations(bank: Path, sources: list[Path], networks: list[Path], calibrations: list[Path]) -> None:
    """From each fold's network, one calibration for each fold and a last one for the network that ships."""
    material = Material.load(bank, sources)
    forecasts = [held_out_forecasts(network, material.of_folds([fold])) for fold, network in enumerate(networks)]
    for fold, path in enumerate(calibrations):  # a fold's own curves never calibrate it
        write_text(json.dumps(calibrate(forecasts[:fold] + forecasts[fold + 1 :]).round(4).tolist()), path)


def held_out_forecasts(network: Path, held_out: Material) -> dict[str, Array]:
    """The network's raw quantiles on real curves that it has not met, in every way that users show them.

    Each source gives as many as any other, and as a fold of LCDB does.
    """
    session, count = open_network(network), 1 + len(held_out.sources)
    parts: list[tuple[Array, Array, Array]] = []
    recipe = replace(AS_MEASURED, whole_lcdb=0.4, parts_of_lcdb=0.6, fields=count - 1)
    for batch in islice(batches(held_out, recipe), BATCHES * count):
        change = batch["knot_weights"] @ session.run(None, {name: batch[name] for name in INPUTS})[0]
        features, ahead = (batch[name].reshape(-1, batch[name].shape[-1]) for name in ("features", "ahead"))
        known = circumstances(features, has_rivals(batch), ahead).reshape(*change.shape[:-1], -1)
        counted = (batch["weight"] > 0) & (np.random.default_rng(len(parts)).random(change.shape[:-1]) < 0.2)
        parts.append((change[counted], known[counted], (batch["truth"] - batch["level"][..., None])[counted]))
    return dict(
        zip(("quantiles", "circumstances", "truth"), map(np.concatenate, zip(*parts, strict=True)), strict=True)
    )


def calibrate(forecasts: Iterable[dict[str, Array]]) -> Array:
    """`[circumstance, level]` coefficients for `widen`, which give each level its stated share of the truths.

    Outwards from the median, each gap's factor is a quantile regression of the truths that lie beyond it.
    """
    parts = list(forecasts)
    quantiles, x, truth = (np.concatenate([part[name] for part in parts]).astype(float) for name in parts[0])
    calibration = np.zeros((x.shape[1], len(LEVELS)))
    for side, levels in ((1, range(MEDIAN + 1, len(LEVELS))), (-1, range(MEDIAN - 1, -1, -1))):
        beyond = side * (truth - quantiles[:, MEDIAN])
        for level in levels:
            gap = side * (quantiles[:, level] - quantiles[:, level - side])
            column, tail = max(level, level - side), min(LEVELS[level], 1 - LEVELS[level])
            calibration[:, column] = _stretch(x, np.log(np.maximum(beyond / gap, 1e-9)), tail)
            beyond = beyond - gap * np.exp(x @ calibration[:, column])
    return calibration


def _stretch(x: Array, needed: Array, tail: float) -> Array:
    """Coefficients whose log factor is exceeded by the share `tail` of `needed`, in each circumstance."""

    def pinball(coefficients: Array) -> tuple[float, Array]:
        miss = needed.clip(-6, 6) - x @ coefficients
        slope = expit(miss / SMOOTHING) - tail
        value = SMOOTHING * np.logaddexp(0, miss / SMOOTHING) - tail * miss
        shrunk = np.r_[0, coefficients[1:]]  # all but the intercept
        return value.mean() / tail + RIDGE * shrunk @ shrunk, 2 * RIDGE * shrunk - x.T @ slope / len(x) / tail

    return minimize(pinball, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x
