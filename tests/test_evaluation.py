"""Metrics, means and verdicts on curves whose answers are known."""

import numpy as np
import pandas as pd
import pytest
from samples import curves_from
from scipy import stats

from curvecast.evaluation import bootstrap, claims, situations
from curvecast.evaluation.cells import cells
from curvecast.evaluation.crossings import crossings
from curvecast.evaluation.errors import Errors, cell_means
from curvecast.evaluation.extrapolation import extrapolate
from curvecast.evaluation.verdicts import Part, Range, over, under
from curvecast.figures.pages import claims_page
from curvecast.methods import last
from curvecast.methods.contract import Forecast, compare_predictions
from curvecast.metrics import binary_error


def errors_of(folder, curves, ties="last", **methods):
    files = {name: (folder / f"{name}.parquet", folder / f"{name}-picks.parquet") for name in methods}
    for name, method in methods.items():
        for table, path in zip(extrapolate(curves, curves, method), files[name], strict=True):
            table.sample(frac=1, random_state=0).to_parquet(path)
    return Errors(curves, files, ties)


def peeking(change):
    """A method that knows the truth, and reports `change` of it."""

    def forecast(task):
        names = pd.MultiIndex.from_arrays([task.reference.dataset, task.reference.learner])
        whole = task.reference[names.get_indexer(list(zip(task.segments.dataset, task.segments.learner, strict=True)))]
        prediction = change(whole.scores_at(task.targets))
        return Forecast(prediction, compare_predictions(prediction, task.pairs))

    return forecast


ORACLE, LIAR = peeking(lambda truth: truth), peeking(lambda truth: -truth)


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


@pytest.fixture(scope="module")
def rising():
    random = np.random.default_rng(0)
    start, end = random.uniform(0.3, 0.5, (30, 4, 1)), random.uniform(0.7, 0.9, (30, 4, 1))
    return curves_from(start + (end - start) * np.linspace(0, 1, 17) + random.normal(0, 0.01, (30, 4, 17)))


@pytest.mark.parametrize(
    ("mds", "mmf", "holding", "failing"),
    [
        (ORACLE, LIAR, "1a 1b 1c 1d 1e 1f 3a 5b 6b 8b 9a 9f 9i", "2a 2b 3b 4a 5a 6a 6c 8a 8c 8e 9g 9h"),
        (LIAR, ORACLE, "2a 2b 4a 6a 6c 8a 9g 9h", "1a 1b 1c 1d 1e 1f 3a 5b 6b 8b 9a 9f 9i"),
    ],
)
def test_claims_both_ways(tmp_path, rising, mds, mmf, holding, failing):
    errors = errors_of(tmp_path, rising, MDS=mds, MMF=mmf, Last=last.forecast)
    table = claims.claims(errors, errors, draws=200)
    verdict = table.set_index("part")["verdict"]
    assert set(table["claim"]) == set(range(1, 10))
    assert set(verdict[holding.split()]) == {"holds"}
    assert set(verdict[failing.split()]) == {"fails"}
    page = claims_page(table.assign(statement="<script>"), "Claims")
    assert page.count('class="fails"') == (verdict == "fails").sum() and "<script>" not in page


def test_follow_ups_know_an_oracle_from_a_liar(tmp_path, rising):
    errors = errors_of(tmp_path, rising, MDS=ORACLE, MMF=LIAR, Last=last.forecast)
    ranks = situations.ranking(errors, 20).set_index(["method", "measure", "segment"])["value"].sort_index()
    assert ranks["MDS", "rank_correlation"].to_numpy() == pytest.approx(1) and (ranks["MDS", "top1_regret"] == 0).all()
    assert ranks["MMF", "rank_correlation"].to_numpy() == pytest.approx(-1)
    expected = np.mean([stats.spearmanr(curves[:, 9], curves[:, -1]).statistic for curves in errors.scores])
    assert ranks["Last", "rank_correlation", 362] == pytest.approx(expected, abs=1e-6)

    by_learner = situations.by_learner(errors, 20)
    assert set(by_learner["best"]) == {"MDS"} and by_learner["lead_changes_at"].to_numpy() == pytest.approx(2**0.5)
    hindsight = situations.difficulty(errors, 20).query("measure == 'hindsight' and method == 'Last'")
    assert hindsight["value"].between(hindsight["from"], hindsight["to"]).all()
