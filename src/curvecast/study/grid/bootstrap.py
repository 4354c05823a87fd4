"""95% intervals. A resample is a row of weights over the datasets; row 0 is the data as they are."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.study.grid.errors import Errors, mean

CELLS_AT_ONCE = 8


class Estimate(NamedTuple):
    """Numbers or arrays of one shape."""

    value: Any
    lower: Any
    upper: Any


def family_resamples(families: Array, draws: int) -> Array:
    """`[1 + draws, dataset]` weights. Families are drawn whole, since their datasets are not independent."""
    family, names = pd.factorize(families)
    counts = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), draws)
    return np.vstack([np.ones(len(family)), counts[:, family]]).astype(np.float32)


def ratio(sums: Array, counts: Array, resamples: Array) -> Array:
    """Each resample's total of `sums[dataset, …]` over its total of `counts`."""
    totals = [np.tensordot(resamples, np.asarray(values, np.float32), 1) for values in (sums, counts)]
    with np.errstate(invalid="ignore"):
        return totals[0] / totals[1]


def resampled_means(values: Array, resamples: Array) -> Array:
    """`[resample, …]` means over the datasets that have a value."""
    known = ~np.isnan(values)
    return ratio(np.where(known, values, 0), known, resamples)


def resampled_cells(values: Array, resamples: Array) -> Array:
    """`[resample, cell]` means: over datasets first, then over learners or pairs."""
    parts = np.array_split(values, max(1, values.shape[2] // CELLS_AT_ONCE), axis=2)
    return np.hstack([mean(resampled_means(part, resamples), axis=1) for part in parts])


def resampled_overall(values: Array, resamples: Array) -> Array:
    """Each resample's mean of `resampled_cells`. Cells that have the same gaps are averaged first, which is quicker."""
    if not values.shape[2]:
        return np.full(len(resamples), np.nan)
    gaps = np.isnan(values)
    group = pd.factorize(np.array([gaps[..., cell].tobytes() for cell in range(values.shape[2])], object))[0]
    merged = np.stack([values[..., group == number].mean(axis=2) for number in range(group.max() + 1)], axis=2)
    return mean(resampled_cells(merged, resamples)[:, group], 1)


def overall(errors: Errors, subject: str, metric: str, resamples: Array, which: Array) -> Array:
    return resampled_overall(errors.of(subject, metric, which), resamples)


def interval(resampled: Array) -> Estimate:
    """The bootstrap's percentile interval, over the resamples that have a value."""
    return Estimate(resampled[0], *_quantiles(resampled, [0.025, 0.975]))


def sign_share_interval(resampled: Array) -> Estimate:
    """Resampling adds noise that flips signs, and so biases a share of them.

    The interval therefore spans the resamples both where they fall and when they are centred on the value.
    """
    lower, middle, upper = _quantiles(resampled, [0.025, 0.5, 0.975])
    bias = middle - resampled[0]
    return Estimate(
        resampled[0], np.clip(lower - max(bias, 0), 0, resampled[0]), np.clip(upper - min(bias, 0), resampled[0], 1)
    )


def jackknife_interval(left_out: Array) -> Estimate:
    """From the value, and then the value without each part in turn: ± Student's t × the standard error."""
    from scipy.special import stdtrit

    count = len(left_out) - 1
    margin = stdtrit(count - 1, 0.975) * np.sqrt((count - 1) * left_out[1:].var(axis=0))
    return Estimate(left_out[0], left_out[0] - margin, left_out[0] + margin)


def _quantiles(resampled: Array, levels: list[float]) -> Array:
    draws = pd.DataFrame(resampled[1:].reshape(len(resampled) - 1, -1))
    return draws.quantile(levels).to_numpy().reshape(len(levels), *resampled.shape[1:])


def scalar_interval(resampled: Array, name: str = "value") -> dict[str, float]:
    """For one number; under another name than `value` the ends are `NAME_lower` and `NAME_upper`."""
    value, lower, upper = map(float, interval(resampled))
    prefix = "" if name == "value" else f"{name}_"
    return {name: value, f"{prefix}lower": lower, f"{prefix}upper": upper}
