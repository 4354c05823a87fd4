"""The shipped model on curves from outside LCDB 1.0, for measurement only.

OUTSIDE_DATA names a folder with `lcdb11_unseen.csv` (LCDB 1.1) and `hoiem_curves.csv` (Hoiem et al.).
The regression curves are measured here.
"""

import os
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

import curvecast
from curvecast.advice.backtest import Cut, replay
from curvecast.advice.forecasting import Forecaster
from curvecast.reading.reader import read_curves
from tools.pages import markdown


def summary(cuts, method):
    table = replay(Forecaster(method), cuts)
    errors = table["error"] if cuts[0].seen.metric.bounded else table["error"] / table["truth"].abs()
    return errors.mean(), table["covered"].mean(), len(table)


def cuts(curves, ends, steps):
    anchors = curves.anchors
    for end in np.flatnonzero((anchors >= ends[0]) & (anchors <= ends[1])):
        sizes = anchors[[end + step for step in steps if end + step < len(anchors)]]
        whole = curves[~np.isnan(curves.scores_at(anchors[[0, end]])).any(axis=1)]
        yield Cut(whole.up_to(anchors[end]), sizes, whole.scores_at(sizes))


def regression_curves():
    """RMSE on generated tasks, from 32 rows to 8,192."""
    tasks = {
        "friedman1": datasets.make_friedman1(12_000, noise=1, random_state=0),
        "friedman2": datasets.make_friedman2(12_000, noise=60, random_state=0),
        "friedman3": datasets.make_friedman3(12_000, noise=0.1, random_state=0),
        "linear": datasets.make_regression(12_000, 20, noise=30, random_state=0),
        "sparse": datasets.make_sparse_uncorrelated(12_000, random_state=0),
    }
    learners = [
        Ridge(),
        KNeighborsRegressor(),
        DecisionTreeRegressor(),
        RandomForestRegressor(30),
        HistGradientBoostingRegressor(),
    ]
    fits = [
        curvecast.measure(*rows, learners=learners, sizes=2 ** np.arange(5, 14), repeats=3).assign(dataset=name)
        for name, rows in tasks.items()
    ]
    return read_curves(pd.concat(fits))


def run():
    if not (folder := os.environ.get("OUTSIDE_DATA")):
        return print("outside: skipped, since OUTSIDE_DATA is not set")
    sets = {
        "LCDB 1.1, ten new datasets": list(cuts(read_curves(Path(folder, "lcdb11_unseen.csv")), (46, 1449), (2, 4, 6))),
        "Hoiem's deep networks": list(cuts(read_curves(Path(folder, "hoiem_curves.csv")), (50, 200), (1, 2, 3))),
        "five generated regression tasks": list(cuts(regression_curves(), (128, 2048), (1, 2, 4))),
    }
    rows = []
    for name, tests in sets.items():
        (error, coverage, count), (last, *_), (power, *_) = (
            summary(tests, method) for method in ("learned", "last", "pow3")
        )
        rows.append(
            (
                name,
                f"{count:,}",
                f"{last:.4f}",
                f"{power:.4f}",
                f"{error:.4f}",
                f"{error / last:.3f}",
                f"{coverage:.1%}",
            )
        )
    return markdown(["curves", "forecasts", "Last", "`pow3`", "Learned", "Learned ÷ Last", "90% interval holds"], rows)
