"""Curves from rows."""

import numpy as np
import pandas as pd
import pytest
from learners import Counted
from scipy.sparse import coo_matrix
from sklearn.datasets import load_diabetes, load_digits
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB, MultinomialNB

import curvecast
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.sample import sample_table
from curvecast.measuring.splits import Splitter
from curvecast.measuring.ties import Ties

X, Y = load_digits(return_X_y=True)


def test_splits_are_disjoint_stratified_and_nested():
    labels = np.repeat([0, 1, 2], [900, 99, 1])
    small, large = (sample_table(np.arange(1000), labels, 2, seeds, largest) for seeds, largest in ((1, 50), (2, 1000)))
    split = large.splits[1, 0]
    assert sorted(large.features[np.concatenate([split.train, split.valid, split.test])]) == list(range(1000))
    assert (len(split.test), len(split.valid), np.sum(large.labels[split.test] == 0)) == (100, 90, 90)
    np.testing.assert_array_equal(large.splits[1, 1].test, split.test)
    np.testing.assert_array_equal(small.features[small.splits[1, 0].train], large.features[split.train[:50]])


def test_scores_match_a_fit_by_hand():
    train, test = np.arange(1000), np.arange(1000, 1797)
    table = curvecast.measure(X, Y, learners=GaussianNB(), sizes=[100], cv=[(train, test)])
    (split,) = Splitter(Ties(np.arange(1797)), pd.factorize(Y)[0], seed=0).as_given([(train, test)])
    model = GaussianNB().fit(X[split.train[:100]], Y[split.train[:100]])
    expected = [model.score(X[rows], Y[rows]) for rows in (split.train[:100], split.valid, test)]
    assert table[["train_accuracy", "valid_accuracy", "test_accuracy"]].iloc[0].tolist() == expected


def test_scikit_learns_ways_to_ask():
    table = curvecast.measure(
        coo_matrix(X), Y[:, None], learners={"a": "knei", "b": MultinomialNB}, sizes=[0.5, 1.0], repeats=1, cores=-1
    )
    assert table["size"].tolist() == [674, 1348] * 2 and (table["test_accuracy"] > 0.8).all()


def test_all_twenty_learners_on_any_number_of_cores():
    runs = [
        curvecast.measure(X[:400] - 1, Y[:400] % 2, learners=list(LEARNERS), sizes=[32], repeats=1, cores=cores)
        for cores in (1, 2)
    ]
    pd.testing.assert_frame_equal(*(run.drop(columns="seconds") for run in runs))
    failed = runs[0].dropna(subset="failure").set_index("learner")
    assert set(failed.index) == {"MuNo", "QuaD"} and "Negative values" in failed["failure"]["MuNo"]
    assert failed["test_accuracy"].isna().all()


@pytest.mark.slow
def test_a_slow_fit_is_cut_off_and_finished_fits_are_kept(tmp_path):
    log = tmp_path / "log"

    def measure(sizes, repeats, time_limit=1, rows=X):
        log.write_text("")
        table = curvecast.measure(
            rows, Y, learners=Counted(log, 90), sizes=sizes, repeats=repeats, time_limit=time_limit, journal=tmp_path
        )
        return table, sorted(map(int, log.read_text().split()))

    table, fitted = measure([20, 90], 1)
    assert fitted == [20, 90] and table["failure"][1] == "timed out after 1 s" and np.isnan(table["test_accuracy"][1])
    with next(tmp_path.glob("*/*.jsonl")).open("a") as journal:
        journal.write('{"learner": "Cou')
    assert measure([20, 40], 2)[1] == [20, 40, 40]
    assert measure([20, 90], 1)[1] == []
    assert measure([20, 90], 1, time_limit=1.1)[1] == [90]
    assert measure([20], 1, rows=X + 1)[1] == [20]


def test_text_gaps_and_rare_classes(tmp_path):
    random = np.random.default_rng(0)
    colour = random.choice(["red", "green", "blue"], 300)
    rows = pd.DataFrame(
        {"Colour": colour, "weight": random.normal(size=300), "Kind": np.where(colour == "red", "apple", "other")}
    )
    rows.loc[::7, "weight"], rows.loc[5, "Kind"], rows.loc[6, "Kind"] = np.nan, "quince", None
    (tmp_path / "rows.csv").write_text("Orchard survey\n\n" + rows.to_csv(sep=";", decimal=","))
    with pytest.warns(curvecast.CurvecastWarning, match="1 rows have no kind"):
        table = curvecast.measure(tmp_path / "rows.csv", "kind", learners=["logr"], repeats=2)
    assert table["failure"].isna().all() and table["test_accuracy"].iloc[-1] > 0.95
    assert curvecast.predict(table, at=1000)["prediction"].item() > 0.95


def test_an_id_on_sorted_rows_does_not_give_the_label_away():
    rows = pd.DataFrame({"PatientId": range(400), "noise": np.random.default_rng(0).random(400)})
    with pytest.warns(curvecast.CurvecastWarning, match="'PatientId': this only numbers the rows"):
        table = curvecast.measure(rows.assign(ill=rows.index >= 200), "ill", learners="dTre", sizes=[300])
    assert table["test_accuracy"].mean() < 0.65


def test_a_label_that_does_not_suit_the_learners():
    rows = load_diabetes(as_frame=True).frame
    with pytest.raises(curvecast.CurvecastError, match=r"not classes.*a regressor"):
        curvecast.measure(rows, "target")
    with pytest.raises(curvecast.CurvecastError, match="a regressor predicts numbers"):
        curvecast.measure(rows.assign(target="high"), "target", learners=Ridge())


def test_two_spellings_of_a_class_are_refused():
    rows = pd.DataFrame({"x": range(60), "ill": ["yes", "no"] * 29 + ["Yes", "no"]})
    with pytest.raises(curvecast.CurvecastError, match="'yes' and 'Yes' are nearly the same"):
        curvecast.measure(rows, "ill")


def test_a_regressor_gives_a_loss_curve():
    table = curvecast.measure(*load_diabetes(return_X_y=True), learners={"ridge": Ridge(0.1)})
    assert -65 < curvecast.predict(table, at=1000)["prediction"].item() < -45


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learners": ["forrest"]}, "Unknown learner"),
        ({"learners": [None]}, "Cannot make the learner"),
        ({"learners": [GaussianNB(), GaussianNB()]}, "in a dict"),
        ({"scoring": "f1"}, "f1_macro"),
        ({"positive": "ten"}, "Unknown class"),
        ({"group": [1, 2]}, "2 values of the group"),
        ({"sizes": [10**6]}, "left for training"),
        ({"scoring": "acuracy"}, "Did you mean 'accuracy'"),
    ],
)
def test_bad_requests(options, message):
    with pytest.raises(curvecast.CurvecastError, match=message):
        curvecast.measure(X, Y, **options)
