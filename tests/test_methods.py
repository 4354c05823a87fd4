"""One contract for every method, and each method's own cases worked out on paper."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from samples import curves_from

from curvecast.curves import Metric
from curvecast.errors import CurvecastError
from curvecast.evaluation.extrapolation import Shard, extrapolate
from curvecast.fitting.layout import FAILED
from curvecast.fitting.models import MODEL_NAMES, MODELS
from curvecast.methods import mds
from curvecast.methods.contract import Task, build_method
from curvecast.methods.parametric import forecast_from
from curvecast.names import PREDICTION_KEYS
from curvecast.settings.kinds import ADDED
from curvecast.settings.studies import Study
from curvecast.settings.workflow import Settings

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
    *ADDED,
]


def method_named(name):
    return build_method(Study.named("thesis", Settings()).method(name))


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


def mds_on(reference, segment, **options):
    curves = curves_from([segment, *reference], sizes=[1, 2, 4])
    segments = curves[curves.dataset == 0].up_to(2)
    return mds.forecast(Task(segments, np.full((len(segments), 1), 4.0), segments.rival_pairs(), curves), **options)


def test_mds_on_paper():
    near, far, lacking = [[0.4, 0.5, 0.8]], [[0.1, 0.1, 0.2]], [[0.5, 0.6, np.nan]]
    scale = (0.5 * 0.4 + 2 * 0.6 * 0.5) / (0.4**2 + 2 * 0.5**2)
    assert mds_on([far, lacking, near], [[0.5, 0.6, 0]], k=1).prediction.item() == pytest.approx(scale * 0.8)
    assert mds_on([far, near], [[0.5, 0.6, 0]], k=2, scale="none").prediction.item() == pytest.approx(0.5)
    assert mds_on(
        [near, [[0.05, 0.06, 0.07]]], [[0.5, 0.6, 0]], k=1, scale="before"
    ).prediction.item() == pytest.approx(0.7)
    assert np.isnan(mds_on([near, lacking], [[0.5, 0.6, 0]], k=2).prediction.item())


def test_mds_gives_equal_distances_to_the_lower_dataset():
    assert mds_on([[[0.5, 0.5, 0.6]], [[0.5, 0.5, 0.9]]], [[0.5, 0.5, 0]], k=1).prediction.item() == 0.6


def test_mds_picks_from_neighbours_that_suit_both_learners():
    suits_first, suits_second = [[0.5, 0.5, 0.9], [0.1, 0.1, 0.1]], [[0.1, 0.1, 0.1], [0.5, 0.5, 0.6]]
    suits_both = [[0.45, 0.45, 0.5], [0.45, 0.45, 0.7]]
    forecast = mds_on([suits_first, suits_second, suits_both], [[0.5, 0.5, 0], [0.5, 0.5, 0]], k=1)
    np.testing.assert_allclose(forecast.prediction, [[0.9], [0.6]])
    assert forecast.picks.item() == 0


def test_mds_can_exclude_twins():
    curves = curves_from([[[0.5, 0.6]], [[0.5, 0.7]], [[0.5, 0.8]]])
    curves = replace(curves, family=np.array(["a", "a", "b"]))
    task = Task(curves[:1].up_to(16), np.array([[23.0]]), reference=curves)
    assert [mds.forecast(task, k=1, exclude=exclude).prediction.item() for exclude in ("self", "family")] == [0.7, 0.8]


def test_mds_says_where_it_cannot_apply():
    losses = curves_from([[[-2, -1]]], metric=Metric("loss", bounded=False))
    with pytest.raises(CurvecastError, match="cannot apply to losses"):
        mds.forecast(Task(losses, np.array([[99.0]])))


@pytest.mark.parametrize("model", MODEL_NAMES)
def test_awkward_curves_end_in_finite_predictions(model):
    flat, falling, single, wild = [0.5] * 4, [0.9, 0.7, 0.5, 0.2], [0.6, *[np.nan] * 3], [0, 1, 0, 1]
    curves = curves_from([[flat, falling, single, wild, [0] * 4]])
    forecast = method_named(model if model == "last1" else f"{model}-newton")(
        Task(curves, np.tile([64.0, 4e4], (5, 1)))
    )
    assert np.isfinite(forecast.prediction).all()
    assert forecast.prediction[0, 0] == pytest.approx(0.5, abs=0.05)


def test_a_failed_fit_is_scored_as_last_and_says_so():
    task = Task(curves_from([[[0.5, 0.6, 0.65]]]), np.array([[99.0]]))
    forecast = forecast_from(task, MODELS["pow4"], np.array([[[1, 1, 0.5, -5]]]))
    assert (forecast.prediction.item(), forecast.status.item()) == (0.65, FAILED)


def test_the_penalty_and_clipping_keep_a_steep_curve_in_range():
    task = Task(curves_from([[[0.5, 0.6, 0.7, 0.8]]]), np.array([[4096.0]]))
    plain, penalised, clipped = (
        method_named(name)(task).prediction.item() for name in ("log2-plain", "log2", "log2-plain-clipped")
    )
    assert plain > 2
    assert 1 < penalised < 1.01
    assert clipped == 1
