"""Each contestant takes a task and a seed, and returns the number of the candidate that it chose and refitted."""

import logging
from functools import partial

import numpy as np
import optuna
import sklearn
from sklearn.base import clone, is_classifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.model_selection import GridSearchCV, HalvingGridSearchCV, check_cv, cross_val_score

import curvecast
from benchmarks.search.tasks import rows_of

OURS, HALVING, GRID = "LearningCurveSearchCV", "HalvingGridSearchCV", "GridSearchCV"
DEFAULT = "default"


def candidate(task, number):
    return clone(task.make()[0]).set_params(**clone(task.candidates[number], safe=False))


def refitted(task, number):
    return candidate(task, number).fit(*rows_of(task)[0])


def in_scikit_learns_manner(kind, task, seed, **options):
    estimator, grid = task.make()
    seeded = {} if kind is GridSearchCV else {"random_state": seed}
    search = kind(estimator, grid, scoring=task.scoring, return_train_score=False, **seeded, **options)
    chosen = search.fit(*rows_of(task)[0]).best_params_
    return list(map(str, task.candidates)).index(str(chosen))


def hyperband(task, seed, folds):
    """Every candidate is a trial, whose resource is 1, 3, 9 and 27 parts in 27 of the training rows."""
    features, labels = rows_of(task)[0]
    splits = list(check_cv(5, labels, classifier=is_classifier(task.make()[0])).split(features, labels))[:folds]
    splits = [(np.random.default_rng(seed).permutation(train), test) for train, test in splits]

    def objective(trial):
        model = candidate(task, trial.suggest_int("candidate", 0, len(task.candidates) - 1))
        for parts in (1, 3, 9, 27):
            samples = [(train[: max(60, len(train) * parts // 27)], test) for train, test in splits]
            score = cross_val_score(model, features, labels, cv=samples, scoring=task.scoring).mean()
            trial.report(score, parts)
            if parts < 27 and trial.should_prune():
                raise optuna.TrialPruned
        return score

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        study_name=f"{task.name}{seed}",  # which decides the brackets
        direction="maximize",
        sampler=optuna.samplers.GridSampler({"candidate": list(range(len(task.candidates)))}, seed=seed),
        pruner=optuna.pruners.HyperbandPruner(1, 27, 3),
    )
    study.optimize(objective)
    refitted(task, study.best_params["candidate"])
    return study.best_params["candidate"]


def learning_curve_cv(task, seed, most):
    """Anchors at 1/16, 1/8, 1/4 and all of the training rows, with at most `most` splits at each."""
    features, labels = rows_of(task)[0]
    rows, best, winner = int(0.8 * len(labels)), -np.inf, 0
    options = {
        "schedule": [rows // part for part in (16, 8, 4, 1)],
        "target_anchor": rows,
        "base_scoring": task.scoring,
    }
    options |= {"max_evaluations": most, "min_evals_for_stability": min(most, 3), "logger": logging.getLogger("quiet")}
    with sklearn.config_context():  # lccv changes scikit-learn's settings
        from lccv import lccv

        for number in np.random.default_rng(seed).permutation(len(task.candidates)).tolist():
            score = lccv(candidate(task, number), features, labels, r=best, seed=seed, **options)[0]
            best, winner = (score, number) if score > best else (best, winner)
    refitted(task, winner)
    return winner


ours, halving = (
    partial(in_scikit_learns_manner, kind) for kind in (curvecast.LearningCurveSearchCV, HalvingGridSearchCV)
)
# Each method and setting, with its contestant and its number of seeds.
CONTESTANTS = {
    (GRID, DEFAULT): (partial(in_scikit_learns_manner, GridSearchCV), 1),
    (HALVING, DEFAULT): (halving, 3),
    **{(HALVING, f"factor {factor}"): (partial(halving, factor=factor), 1) for factor in (2, 5, 8)},
    (OURS, DEFAULT): (ours, 3),
    **{(OURS, f"risk {risk}"): (partial(ours, risk=risk), 1) for risk in (0.01, 0.1, 0.2)},
    ("Optuna's Hyperband", "1 split"): (partial(hyperband, folds=1), 1),
    ("Optuna's Hyperband", "3 splits"): (partial(hyperband, folds=3), 1),
    ("lccv", "1 split"): (partial(learning_curve_cv, most=1), 1),
    ("lccv", "2 splits"): (partial(learning_curve_cv, most=2), 1),
}
