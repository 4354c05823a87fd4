"""Which model, start, objective, optimiser and weights? Errors are over the cells with two anchors or more."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.files import write_text
from curvecast.study.grid.bootstrap import family_resamples, overall, scalar_interval
from curvecast.study.grid.errors import Errors, cell_means, load_errors, mean
from curvecast.study.grid.means import fit_counts
from curvecast.study.sources.families import fold_of
from curvecast.study.terms import METRICS

CHOOSING_FOLDS = (0, 1)  # a best configuration is chosen on these families, and reported on the others


def write_ranking(curves: Path, methods: list[str], predictions: list[Path], picks: list[Path], ranking: Path) -> None:
    """The methods' names, best first; as JSON, which the Snakefile can read."""
    errors = load_errors(curves, methods, predictions, picks, ties="last")
    write_text(json.dumps(ranked_for_choosing(errors)["method"].tolist()), ranking)


def ranked_for_choosing(errors: Errors) -> pd.DataFrame:
    """The methods, best first, by their absolute error on the choosing families alone."""
    choosing, cells = np.isin(fold_of(errors.families), CHOOSING_FOLDS), errors.from_two_anchors
    values = [mean(cell_means(errors.of(method, "absolute_error", cells)[choosing])) for method in errors.files]
    return pd.DataFrame({"method": list(errors.files), "choosing": values}).sort_values("choosing", ignore_index=True)


def models(errors: Errors, draws: int) -> pd.DataFrame:
    """`value` and `versus_mmf` are on the families that played no part in the choice; `all_families` on all."""
    held_out, cells = ~np.isin(fold_of(errors.families), CHOOSING_FOLDS), errors.from_two_anchors
    resamples = np.zeros((1 + draws, len(held_out)), np.float32)
    resamples[:, held_out] = family_resamples(errors.families[held_out], draws)
    resampled = {method: overall(errors, method, "absolute_error", resamples, cells) for method in errors.files}
    table = pd.DataFrame(
        {
            "method": method,
            **scalar_interval(values),
            **scalar_interval(values - resampled["MMF"], "versus_mmf"),
            "all_families": mean(cell_means(errors.of(method, "absolute_error", cells))),
            **fit_counts(errors, method).iloc[1:].sum().rename({"curves": "segments"}),
        }
        for method, values in resampled.items()
    )
    table = ranked_for_choosing(errors).merge(table)
    return table.assign(chosen=table.index == 0)


def settings_compared(errors: Errors, draws: int) -> pd.DataFrame:
    """Each `METHOD-word` beside its `METHOD`."""
    resamples, cells = family_resamples(errors.families, draws), errors.from_two_anchors
    rows = []
    for metric in METRICS:
        resampled = {method: overall(errors, method, metric, resamples, cells) for method in errors.files}
        for method, values in resampled.items():
            change = scalar_interval(values - resampled[method.split("-")[0]], "change")
            rows.append({"method": method, "metric": metric, **scalar_interval(values), **change})
    return pd.DataFrame(rows)
