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
from curvecast.study.grid.verdicts import Part, Range, greatest, least, over, under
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
    judged = Part("", "", bootstrap.Estimate(2, 1, 3), test).judged()
    assert (judged["verdict"], judged["reproduced"]) == (verdict, passes)


def test_the_jackknife_of_a_mean_is_students_interval():
    values = np.array([0.3, 0.9, 0.4, 0.1, 0.7])
    left_out = [values.mean(), *(np.delete(values, place).mean() for place in range(5))]
    expected = stats.t.interval(0.95, 4, values.mean(), stats.sem(values))
    assert bootstrap.jackknife_interval(np.array(left_out)) == pytest.approx((values.mean(), *expected))


def test_a_share_of_signs_spans_its_resamples_and_its_value():
    resampled = np.r_[0.9, np.linspace(0.5, 0.7, 201)]
    assert bootstrap.sign_share_interval(resampled) == pytest.approx((0.9, 0.505, 0.995))


def test_the_worst_of_several_is_judged_by_each_ones_own_interval():
    sure_and_unsure = bootstrap.Estimate(np.array([1.0, 2]), np.array([0.9, -1]), np.array([1.1, 5]))
    assert Part("", "", least(sure_and_unsure), over(0)).judged()["verdict"] == "undecided"
    assert Part("", "", greatest(sure_and_unsure), under(0.5)).judged()["verdict"] == "fails"


def test_merging_cells_with_the_same_gaps_changes_no_mean():
    random = np.random.default_rng(0)
    values = np.where(random.random((20, 3, 3)).repeat(4, axis=2) < 0.3, np.nan, random.random((20, 3, 12)))
    resamples = bootstrap.family_resamples(np.arange(20), 30)
    expected = np.nanmean(bootstrap.resampled_cells(values, resamples), axis=1)
    np.testing.assert_allclose(bootstrap.resampled_overall(values, resamples), expected, rtol=1e-5)
