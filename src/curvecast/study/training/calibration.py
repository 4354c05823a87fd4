"""Calibration: on families it has not met, a network is surer than it should be. Fit by how much."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import write_text
from curvecast.methods.contract import LEVELS
from curvecast.methods.learned.method import open_network
from curvecast.methods.learned.uncertainty import MEDIAN, circumstances
from curvecast.study.sources.families import fold_of
from curvecast.study.training.examples.bank import Bank
from curvecast.study.training.examples.batches import INPUTS, batches
from curvecast.study.training.recipe import AS_MEASURED

BATCHES = 72
SMOOTHING, RIDGE = 0.05, 0.005


def write_calibrations(bank: Path, networks: list[Path], calibrations: list[Path]) -> None:
    """From each fold's network, one calibration for each fold and a last one for the network that ships."""
    curves = Bank.load(bank)
    forecasts = [
        held_out_forecasts(network, curves.of_datasets(fold_of(curves.family) == fold))
        for fold, network in enumerate(networks)
    ]
    for fold, path in enumerate(calibrations):  # a fold's own families never calibrate it
        write_text(json.dumps(calibrate(forecasts[:fold] + forecasts[fold + 1 :]).round(4).tolist()), path)


def held_out_forecasts(network: Path, held_out: Bank) -> dict[str, Array]:
    """The network's raw quantiles on real curves of families it has not met, in every way that users show them."""
    session = open_network(network)
    parts: list[tuple[Array, Array, Array]] = []
    for batch in islice(batches(held_out, AS_MEASURED), BATCHES):
        change, _ = session.run(None, {name: getattr(batch, name) for name in INPUTS})
        counted = (batch.weight > 0) & (np.random.default_rng(len(parts)).random(batch.weight.shape) < 0.25)
        truth = batch.truth - batch.level[..., None]
        parts.append(
            (change[counted], circumstances(batch.features, batch.group, batch.ahead)[counted], truth[counted])
        )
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
