"""Levenberg–Marquardt beside SciPy's on the same fits and starts; and all 16 models on all segments."""

import time

import numpy as np
from scipy_fits import real_problems, scipy_loss

from benchmarks.timing import built, fresh_project, timed
from curvecast.curves import Curves
from curvecast.methods.models import MODEL_NAMES, MODELS
from curvecast.methods.parametric.engine import fit
from tools.pages import markdown

SEGMENTS, COPIES = 60, 64


def beside_scipy(curves, model):
    x, y, points, starts = real_problems(curves, model, SEGMENTS, seed=31)
    began = time.process_time()
    theirs = np.array([min(scipy_loss(model, x[i], y[i], start) for start in starts[i]) for i in range(SEGMENTS)])
    their_time = time.process_time() - began
    ours = fit(model, points, starts).loss
    # The same fits many times over: a few hundred would leave most lanes of the last block idle.
    many = np.tile(points, (COPIES, 1, 1)), np.tile(starts, (COPIES, 1, 1))
    our_time = timed(lambda: fit(model, *many), time.process_time) / COPIES
    return our_time, their_time, np.mean(ours <= 1.01 * theirs + 1e-8), np.mean(theirs > 1.01 * ours + 1e-8)


def run():
    curves = Curves.load(*built("results/studies/thesis/curves.parquet"))
    ours, theirs, no_worse, better = np.array([beside_scipy(curves, model) for model in MODELS.values()]).T
    with fresh_project() as (_, build):
        build("results/studies/thesis/curves.parquet")
        starts = build(*(f"results/training/starts/{name}.parquet" for name in MODELS))
        all_models = build(
            *(f"results/studies/thesis/extrapolations/{name}/all/all/all.parquet" for name in MODEL_NAMES)
        )
    rows = [
        (
            "Speed per core against `least_squares(method='lm')`",
            f"{theirs.sum() / ours.sum():.0f} times; by model, {min(theirs / ours):.0f} to {max(theirs / ours):.0f}",
        ),
        (
            f"Final loss no worse than SciPy's ({SEGMENTS} segments × {len(MODELS)} models, ten starts)",
            f"{no_worse.mean():.1%}; better on {better.mean():.1%}",
        ),
        ("Compiling 15 models and learning their K-means starts", starts),
        ("Then all 16 models on all 53,908 segments, 15 starts each, penalised", all_models),
    ]
    return markdown(["measure", "result"], rows)
