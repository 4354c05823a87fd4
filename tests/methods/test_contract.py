"""One contract for every method."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from samples import method_named

from curvecast.methods.contract import Task
from curvecast.methods.table import added_kinds
from curvecast.study.grid.extrapolation import extrapolate
from curvecast.study.grid.shards import Shard
from curvecast.study.terms import PREDICTION_KEYS

NAMES = [
    "Last",
    "MDS",
    "MMF",
    "pow3-steps7",
    "pow4-newton-random-plain",
    "ilog2-clipped",
    "last1",
    "Learned",
    "Learned-curve-only",
    *added_kinds(),
]


@pytest.fixture(params=NAMES)
def method(request):
    return method_named(request.param)


@pytest.fixture
def few(lcdb):
    return lcdb[np.isin(lcdb.dataset, [3, 61]) & np.isin(lcdb.learner, ["SVCs", "rFor", "KNei"])]


def test_shapes_missing_targets_and_determinism(method, few, lcdb):
    segments = few.up_to(45)
    targets = np.where(segments.dataset[:, None] == 3, [64.0, 512], [64, np.nan])
    task = Task(segments, targets, segments.rival_pairs(), lcdb)
    forecast = method(task)
    np.testing.assert_array_equal(np.isfinite(forecast.prediction), ~np.isnan(targets))
    np.testing.assert_array_equal(np.isin(forecast.picks, [0, 0.5, 1]), ~np.isnan(targets[task.pairs[:, 0]]))
    np.testing.assert_array_equal(method(task).prediction, forecast.prediction)
    np.testing.assert_array_equal(method(replace(task, pairs=task.pairs[:, ::-1])).picks, 1 - forecast.picks)


def test_nothing_past_the_segment_changes_a_forecast(method, few, lcdb):
    """Of any learner, in any column, and also where the dataset's own curves lie among the reference."""

    def run(curves, reference):
        predictions, picks = extrapolate(curves, reference, method, Shard(dataset="3", segment="45"))
        return predictions.drop(columns="truth"), picks

    def spoiled(curves):
        later = (curves.sizes > 45) & (curves.dataset == 3)[:, None]
        return replace(
            curves,
            **{name: np.where(later, 0.123, getattr(curves, name)) for name in ("scores", "train_scores", "stderrs")},
        )

    few = replace(few, train_scores=np.sqrt(few.scores), stderrs=few.scores / 50)
    for before, after in zip(run(few, lcdb), run(spoiled(few), spoiled(lcdb)), strict=True):
        pd.testing.assert_frame_equal(before, after, check_exact=True)


@pytest.mark.parametrize("name", ["Last", "MDS", "MMF", "pow3"])
def test_a_shard_is_a_slice_of_the_whole(name, few, lcdb):
    whole = extrapolate(few, lcdb, method_named(name))
    for part, everything in zip(
        extrapolate(few, lcdb, method_named(name), Shard("rFor", "3", "91")), whole, strict=True
    ):
        pd.testing.assert_frame_equal(part, part[PREDICTION_KEYS].merge(everything), check_exact=True)
