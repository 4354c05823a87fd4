"""A race, as `cv_results_`."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection._search import _yield_masked_array_for_each_param

from curvecast._helpers.arrays import Array
from curvecast.advice.racing.engine import FAILED, WINNER
from curvecast.advice.racing.history import Trial, luck_of_first_splits
from curvecast.advice.search.fits import Fits


def cv_results(race: pd.DataFrame, fits: Fits, raced: str | None) -> dict[str, Any]:
    """Each candidate's figures are from the size that it reached. `raced` names the score that decided."""
    winner, race = race.index[0], race.sort_index()
    splits, shape = race["splits"].to_numpy(), (len(race), len(fits.samples.numbers))
    records = {
        (candidate, split): fits.records[Trial(candidate, size, split)]
        for candidate, (size, count) in enumerate(zip(race["size"], splits, strict=True))
        for split in range(count)
    }

    def matrix(key: str, metric: str = "") -> Array:
        values = np.full(shape, np.nan)
        for place, record in records.items():
            values[place] = record[key][metric] if isinstance(record[key], dict) else record[key]
        return values

    results: dict[str, Any] = {}
    metrics = next(
        (list(one["test_scores"]) for one in fits.records.values() if isinstance(one["test_scores"], dict)), ["score"]
    )
    failed = (race["result"] == FAILED).to_numpy()
    with warnings.catch_warnings(action="ignore"):  # of means over no fit
        for key in ("fit_time", "score_time"):
            results |= {f"mean_{key}": np.nanmean(matrix(key), axis=1), f"std_{key}": np.nanstd(matrix(key), axis=1)}
        results |= dict(_yield_masked_array_for_each_param(fits.candidates)) | {"params": fits.candidates}
        for metric in metrics:
            for part in ("test", "train") if fits.search.return_train_score else ("test",):
                scores, name = matrix(f"{part}_scores", metric), f"{part}_{metric}"
                results |= {
                    f"split{number}_{name}": one for number, one in enumerate(scores.T[fits.samples.numbers.argsort()])
                }
                luck = luck_of_first_splits(scores[winner])[splits]
                means = np.nanmean(scores, axis=1) - luck
                results[f"mean_{name}"] = np.where(
                    failed, [row[:count].mean() for row, count in zip(scores, splits, strict=True)], means
                )
                results[f"std_{name}"] = np.nanstd(scores, axis=1)
                if part == "test":
                    merit = race["prediction"].to_numpy() if metric == raced else results[f"mean_{name}"]
                    results[f"rank_{name}"] = _ranks(race, merit, metric == raced)
    added = {"size_reached": "size", "splits_scored": "splits", "forecast": "prediction", "reason": "reason"}
    return results | {name: race[column].to_numpy() for name, column in added.items()}


def _ranks(race: pd.DataFrame, merit: Array, decided: bool) -> Array:
    """By how far each came, and then by merit. Equals share a rank."""
    keys = list(
        zip(race["result"] != FAILED, race["size"], race["splits"], np.nan_to_num(merit, nan=-np.inf), strict=True)
    )
    ranks = pd.Series(keys).rank(method="min", ascending=False).to_numpy(np.int32, copy=True)
    for winner in np.flatnonzero(race["result"] == WINNER) if decided else ():
        ranks[ranks < ranks[winner]] += 1  # it may pass some that were too slow for the budget
        ranks[winner] = 1
    return ranks
