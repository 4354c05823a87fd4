"""Metrics, means and verdicts on curves whose answers are known."""

import numpy as np
import pytest
from known_methods import ORACLE, errors_of
from samples import curves_from
from scipy import stats

from curvecast.methods import last
from curvecast.study.grid import bootstrap
from curvecast.study.grid.errors import cell_means
from curvecast.study.grid.means import cells
from curvecast.study.grid.picks import binary_error
from curvecast.study.grid.verdicts import Part, Range, over, under
from curvecast.study.thesis.crossings import crossings


@pytest.mark.parametrize(
    ("picked", "true", "by_last", "ties", "error"),
    [
        (1, 0, 1, "last", 1),
        (0.5, 1, 0, "last", 1),
        (0.5, 1, 1, "last", 0),
        (1, 0.5, 0, "last", 1),
        (1, 0.5, 0, "neutral", 0),
        (0.5, 1, 0.5, "last", 0.5),
    ],
)
def test_binary_error_with_ties(picked, true, by_last, ties, error):
    assert binary_error(*np.array([[picked], [true], [by_last]]), ties) == error


def test_three_metrics_on_paper(tmp_path):
    crossing, parallel = [[0.6, 0.7], [0.5, 0.9]], [[0.6, 0.8], [0.5, 0.5]]
    errors = errors_of(tmp_path, curves_from([crossing, parallel]), Last=last.forecast, MDS=ORACLE)
    value = cells(errors, ["Last vs MDS"]).set_index("metric")["value"]
    assert value.to_dict() == pytest.approx({"risk": 0.2 / 2, "binary_error": 1 / 2, "absolute_error": 0.7 / 4})
    counts = crossings(errors, ["Last", "MDS"])["count"].tolist()
    assert counts == [2, 0, 2, 0, 2, 0, 0, 2]


def test_means_go_over_datasets_first():
    assert cell_means(np.array([[[1.0], [5.0]], [[3.0], [np.nan]]])) == (2 + 5) / 2


def test_twins_are_resampled_together():
    weights = bootstrap.family_resamples(np.array(["a", "b", "a", "c"]), 50)
    assert (weights[0] == 1).all() and (weights[:, 0] == weights[:, 2]).all()
    assert (weights[:, 1:].sum(axis=1) == 3).all() and weights[1:].std() > 0


def test_the_interval_matches_scipy():
    values = np.random.default_rng(0).exponential(size=80)
    ours = bootstrap.scalar_interval(
        bootstrap.resampled_means(values, bootstrap.family_resamples(np.arange(80), 50_000))
    )
    theirs = stats.bootstrap([values], np.mean, method="percentile", n_resamples=50_000, rng=0).confidence_interval
    assert list(ours.values()) == pytest.approx([values.mean(), *theirs], abs=0.008)


@pytest.mark.parametrize(
    ("test", "verdict", "passes"),
    [
        (over(0), "holds", True),
        (under(0), "fails", False),
        (over(1.5), "undecided", True),
        (Range(2.5, 2.6), "undecided", False),
        (Range(1, 3), "holds", True),
        (over(3), "fails", False),
        (Range(1.4, 2.6, digits=0), "undecided", True),
    ],
)
def test_verdicts(test, verdict, passes):
    judged = Part("", "", np.array([2.0] + [1.0, 3.0] * 50), test).judged()
    assert (judged["verdict"], judged["estimate_passes"]) == (verdict, passes)
