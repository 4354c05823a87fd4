"""How the learned method compares with the thesis's three, and whether its intervals hold."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.methods.contract import LEVELS
from curvecast.study.grid.bootstrap import family_resamples, ratio, resampled_cells, scalar_interval
from curvecast.study.grid.errors import Errors, mean
from curvecast.study.terms import METRICS, THESIS_METHODS

ANCHORS_SEEN = (0, 1, 3, 6, 10, 16)
TIMES_AHEAD = (1, 2, 4, 16, 64, 256)


def against_the_best(errors: Errors, draws: int) -> pd.DataFrame:
    """Each further method's mean over the cells, and its ratio to the best of MDS, MMF and Last in each cell.

    Only datasets that the further methods have forecasts for count.
    """
    methods = [method for method in errors.files if method not in THESIS_METHODS]
    present = ~np.isnan(errors.of(methods[0], "absolute_error")).all(axis=(1, 2))
    resamples, rows = family_resamples(errors.families[present], draws), []
    for metric in METRICS:
        cells = {method: resampled_cells(errors.of(method, metric)[present], resamples) for method in errors.files}
        best = np.fmin.reduce([cells[method] for method in THESIS_METHODS])
        for method in methods:
            share = scalar_interval(mean(cells[method], 1) / mean(best, 1), "ratio")
            counts = {"cells_won": np.sum(cells[method][0] < best[0]), "cells": best.shape[1]}
            rows.append({"method": method, "metric": metric, "value": mean(cells[method][0]), **share, **counts})
    return pd.DataFrame(rows)


def coverage(errors: Errors, draws: int, methods: Sequence[str]) -> pd.DataFrame:
    """The share of truths within central intervals: overall at each level, and at 90% within each band."""
    resamples, truth = family_resamples(errors.families, draws), errors.truth
    bands = {
        "anchors seen": (np.searchsorted(errors.anchors, errors.segments) + 1, ANCHORS_SEEN),
        "times ahead": (2 ** (np.round(2 * np.log2(errors.targets / errors.segments)) / 2), TIMES_AHEAD),
    }
    rows = []
    for method in methods:
        for tail in LEVELS[LEVELS < 0.5]:
            low, high = (errors.column(method, f"q{level:g}") for level in (tail, 1 - tail))
            inside, known = ((low <= truth) & (truth <= high)).sum(axis=1), (~np.isnan(low)).sum(axis=1)
            groups: dict[tuple[str, str], Array] = {("all", "all"): np.ones(len(errors.segments), bool)}
            for by, (values, edges) in bands.items() if tail == 0.05 else ():
                groups |= {(by, f"up to {end}"): (start < values) & (values <= end) for start, end in pairwise(edges)}
            for (by, band), cells in groups.items():
                share = scalar_interval(ratio(inside[:, cells].sum(axis=1), known[:, cells].sum(axis=1), resamples))
                rows.append({"method": method, "by": by, "band": band, "level": 1 - 2 * tail, **share})
    return pd.DataFrame(rows).dropna()
