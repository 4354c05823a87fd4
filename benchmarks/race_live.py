"""Live races beside the `lccv` package, on one core, with the same learners."""

import logging
import os
import time
import warnings

import numpy as np
import pandas as pd
from sklearn import datasets
from threadpoolctl import threadpool_limits

import curvecast
from curvecast.measuring.learners import learner_named
from tools.pages import markdown

LEARNERS = ["LogR", "linD", "KNei", "dTre", "SVCr", "xTrs", "rFor", "Bern"]


def tables():
    yield "breast cancer", *datasets.load_breast_cancer(return_X_y=True)
    yield "digits", *datasets.load_digits(return_X_y=True)
    if path := os.environ.get("HIGGS_ROWS"):
        rows = pd.read_csv(path, header=None, nrows=8000).to_numpy()
        yield "HIGGS", rows[:, 1:], rows[:, 0].astype(int)


def lccv_winner(features, labels):
    from lccv import lccv

    best, winner = -np.inf, None
    for name in LEARNERS:
        score = lccv(
            learner_named(name), features, labels, r=max(best, 0.0), seed=0, logger=logging.getLogger("quiet")
        )[0]
        best, winner = (score, name) if score > best else (best, winner)
    return winner


def run():
    rows = []
    for name, features, labels in tables():
        ends, began = [], time.perf_counter()
        full = curvecast.measure(
            features, labels, learners=LEARNERS, sizes=[int(0.8 * len(labels))], repeats=3, cores=1
        )
        scores = full.groupby("learner")[["valid_accuracy", "test_accuracy"]].mean().mean(axis=1)
        ends.append((scores.idxmax(), time.perf_counter()))
        ends.append((curvecast.race(features, labels, learners=LEARNERS, cores=1)["learner"][0], time.perf_counter()))
        with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
            ends.append((lccv_winner(features, labels), time.perf_counter()))
        seconds = np.diff([began, *(end for _, end in ends)])
        rows.append(
            (
                f"{name}, {len(labels):,} rows",
                *(
                    f"{winner} ({scores[winner]:.3f}), {spent:.1f} s"
                    for (winner, _), spent in zip(ends, seconds, strict=True)
                ),
            )
        )
    return markdown(["table", "all at full size, 3 splits", "`race`", "`lccv`"], rows)
