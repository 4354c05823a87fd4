"""Made-up curves and rows."""

import numpy as np
import pandas as pd

from curvecast.curves import Curves
from curvecast.study.settings.studies import Study
from curvecast.study.settings.workflow import Settings
from curvecast.study.terms import anchors_up_to


def curves_from(scores, sizes=None, learners=None, **options):
    """Curves from `[dataset, learner, point]` scores."""
    scores = np.asarray(scores, float)
    sizes = anchors_up_to(1e6)[: scores.shape[2]] if sizes is None else sizes
    axes = [range(scores.shape[0]), learners or [f"L{i}" for i in range(scores.shape[1])], sizes]
    index = pd.MultiIndex.from_product(axes, names=["dataset", "learner", "size"])
    return Curves.from_table(pd.DataFrame({"score": scores.ravel()}, index).dropna().reset_index(), **options)


def higgs_like_rows(count, seed=0):
    """CSV in HIGGS's layout, with a label that can be learned."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(count, 28))
    label = features[:, 0] + features[:, 1] * features[:, 2] + random.normal(size=count) > 0
    return (
        pd.DataFrame(np.column_stack([label, features])).to_csv(header=False, index=False, float_format="%.3f").encode()
    )


def power_laws(curves, learners=5, seed=7):
    """A table of six noisy points a curve, at sizes that differ from dataset to dataset."""
    random, curve = np.random.default_rng(seed), np.repeat(np.arange(curves), 6)
    size = random.integers(50, 1000, curves)[curve // learners] * 2 ** np.tile(np.arange(6), curves)
    score = random.uniform(0.8, 0.97, curves)[curve] - 1.5 * size ** -random.uniform(0.3, 0.6, curves)[curve]
    accuracy = (score + random.normal(0, 0.003, len(curve))).round(4)
    return pd.DataFrame({"dataset": curve // learners, "learner": curve % learners, "size": size, "accuracy": accuracy})


def method_named(name):
    return Study.named("thesis", Settings()).method(name).build()


def field_runs(seed):
    """A source in the form that loaders give: two metrics, three datasets, two learners, six sizes, two repeats."""
    axes = {"metric": ["auc", "loss"], "dataset": list("xyz"), "learner": list("ab"), "size": 10.0 * 2 ** np.arange(6)}
    runs = pd.MultiIndex.from_product([*axes.values(), range(2)], names=[*axes, "repeat"]).to_frame(index=False)
    error = 0.1 + runs["size"] ** -0.5 + np.random.default_rng(seed).normal(0, 0.005, len(runs))
    return runs.assign(score=error.where(runs["metric"] == "loss", 1 - error), train_score=np.nan, seen=np.nan)
