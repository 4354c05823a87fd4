"""Bootstrap intervals. A resample is a row of weights over the datasets; row 0 is the data as they are."""

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.study.grid.errors import Errors, mean

CELLS_AT_ONCE = 8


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


def overall(errors: Errors, subject: str, metric: str, resamples: Array, which: Array | slice = slice(None)) -> Array:
    """Each resample's mean over the cells."""
    return mean(resampled_cells(errors.of(subject, metric, which), resamples), 1)


def interval(resampled: Array) -> dict[str, Array]:
    """The value, and its 95% percentile interval over the resamples that have one."""
    draws = pd.DataFrame(resampled[1:].reshape(len(resampled) - 1, -1))
    lower, upper = draws.quantile([0.025, 0.975]).to_numpy().reshape(2, *resampled.shape[1:])
    return {"value": resampled[0], "lower": lower, "upper": upper}


def scalar_interval(resampled: Array, name: str = "value") -> dict[str, float]:
    """For one number; under another name than `value` the ends are `NAME_lower` and `NAME_upper`."""
    value, lower, upper = map(float, interval(resampled).values())
    prefix = "" if name == "value" else f"{name}_"
    return {name: value, f"{prefix}lower": lower, f"{prefix}upper": upper}
