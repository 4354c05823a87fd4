"""MDS, worked out on paper."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from samples import curves_from

from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Task
from curvecast.methods.table import Spec
from curvecast.metrics import Metric


def mds(task, **options):
    return Spec("mds", options).build()(task)


def mds_on(reference, segment, **options):
    curves = curves_from([segment, *reference], sizes=[1, 2, 4])
    segments = curves[curves.dataset == 0].up_to(2)
    return mds(Task(segments, np.full((len(segments), 1), 4.0), segments.rival_pairs(), curves), **options)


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
    assert [mds(task, k=1, exclude=exclude).prediction.item() for exclude in ("self", "family")] == [0.7, 0.8]


def test_mds_says_where_it_cannot_apply():
    losses = curves_from([[[-2, -1]]], metric=Metric("loss", "lower", low=0))
    with pytest.raises(CurvecastError, match="cannot apply to losses"):
        mds(Task(losses, np.array([[99.0]])))


@pytest.mark.slow
def test_only_the_first_use_says_that_it_compiles(tmp_path):
    command = [sys.executable, "-c", "import curvecast; curvecast.predict([64, 128], [0.6, 0.7], at=512, method='mds')"]
    environment = os.environ | {"CURVECAST_CACHE": str(tmp_path)}
    first, second = (subprocess.run(command, env=environment, capture_output=True, check=True) for _ in range(2))
    assert first.stderr.count(b"Compiling") == 1 and not second.stderr
