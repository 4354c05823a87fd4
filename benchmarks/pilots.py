"""Do forecasts from `measure` hold for new data? Pilots are drawn from populations whose true curves are known."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.special import expit
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Ridge
from sklearn.metrics import get_scorer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import curvecast
from tools.pages import markdown

KINDS = {
    "independent": "accuracy",
    "grouped": "accuracy",
    "rare class": "roc_auc",
    "regression": "neg_root_mean_squared_error",
}
CLASSIFIERS = [LinearDiscriminantAnalysis(), DecisionTreeClassifier(min_samples_leaf=5), KNeighborsClassifier(15)]
REGRESSORS = [Ridge(), DecisionTreeRegressor(min_samples_leaf=5)]
POPULATIONS, VISITS, TIMES = 6, 4, (1, 3, 10)
FIRST = 6000  # lower populations and seeds have served for tuning
TRUE_SIZES = np.geomspace(200, 16_000, 7).astype(int)


def draw(kind, population, rows, random):
    """Features, labels and patients."""
    shape = np.random.default_rng(population)
    width, patients = shape.integers(4, 16), np.arange(rows) // (VISITS if kind == "grouped" else 1)
    weights = shape.normal(size=width) * 0.8 ** np.arange(width)
    features = random.normal(size=(rows, width))[patients] + 0.3 * random.normal(size=(rows, width))
    signal = shape.uniform(1, 3) * (
        features @ weights / np.linalg.norm(weights) + 0.5 * features[:, 0] * features[:, 1]
    )
    if kind == "regression":
        return features, signal + random.normal(size=rows), patients
    chance = expit(signal - (4 if kind == "rare class" else 0))
    return features, (random.random(rows)[patients] < chance).astype(int), patients


def learner_of(kind, population):
    learners = REGRESSORS if kind == "regression" else CLASSIFIERS
    return learners[population % len(learners)]


@cache
def true_curve(kind, population):
    """The mean score of fresh training sets on fresh test sets."""
    random, scorer = np.random.default_rng([population, 1]), get_scorer(KINDS[kind])

    def score(size):
        fitted = clone(learner_of(kind, population)).fit(*draw(kind, population, size, random)[:2])
        return scorer(fitted, *draw(kind, population, 4000, random)[:2])

    return [np.mean([score(size) for _ in range(12)]) for size in TRUE_SIZES]


def pilot(kind, population, seed):
    """Nothing is said of its groups."""
    random = np.random.default_rng([seed, 2])
    features, labels, patients = draw(kind, population, int(300 * (2000 / 300) ** random.random()), random)
    rows = pd.DataFrame(features).add_prefix("x").assign(y=labels)
    rows = rows.assign(patient_id=patients) if kind == "grouped" else rows
    with ThreadPoolExecutor(1) as thread:
        return curvecast.measure(
            rows, "y", learners=learner_of(kind, population), scoring=KINDS[kind], seed=seed, executor=thread
        )


def outcomes(fits, curve):
    """Whether each interval holds; and how many goals were given over 95%, and how many of those are reached."""
    curves = curvecast.read_curves(fits)
    sizes = curves.last_sizes[0] * np.array(TIMES)
    truths = np.interp(np.log(sizes), np.log(TRUE_SIZES), curve)
    forecast = curvecast.predict(curves, at=sizes)
    now = forecast["prediction"][0]
    goals = (now + abs(now) * np.array([-0.05, -0.02, 0, 0.02, 0.05])).clip(max=curves.metric.high)
    sure = np.array(
        [curvecast.needed(curves, goal=goal, max_size=sizes[-1])["probability"][0] > 0.95 for goal in goals]
    )
    holds = (forecast["lower"] <= truths) & (truths <= forecast["upper"])
    return [*holds, sure.sum(), (truths.max() >= goals[sure]).sum()]


def summary(kind, pilots):
    cases = [(FIRST + seed % POPULATIONS, seed) for seed in range(FIRST, FIRST + pilots)]
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        found = np.array([outcomes(pilot(kind, *case), true_curve(kind, case[0])) for case in cases])
    sure, reached = found[:, -2:].sum(axis=0)
    return kind, *map("{:.1%}".format, found[:, :-2].mean(axis=0)), f"{reached / sure:.1%} of {sure}"


def run(pilots=200):
    rows = Parallel(-1)(delayed(summary)(kind, pilots) for kind in KINDS)
    ahead = (f"at {times} times" for times in TIMES)
    return markdown(
        [f"{pilots} pilots each: 90% intervals hold", *ahead, "goals given over 95% that are reached"], rows
    )
