"""predict, needed, compare and backtest: the samples' stated results, and properties of any answer."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.model_selection import learning_curve
from sklearn.naive_bayes import GaussianNB

from curvecast import CurvecastError, CurvecastWarning, backtest, compare, needed, predict
from curvecast.methods.contract import Forecast, compare_predictions

INPUTS = Path(__file__).parents[1] / "inputs"
BAND = ["lower", "prediction", "upper"]


def test_clean_and_spreadsheet():
    clean, sheet = (
        predict(INPUTS / name, at=12800).set_index("learner")[BAND] for name in ("clean.csv", "spreadsheet.csv")
    )
    assert clean["prediction"]["logistic"] < clean["prediction"]["forest"]
    assert 0.88 < clean["prediction"]["forest"] < 0.95
    np.testing.assert_allclose(sheet, 100 * clean, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "at", "low", "high"),
    [
        ("negative_log_loss", 2, -0.42, -0.28),
        ("early_dip", 5120, 0.77, 0.92),
        ("plateau", 2, 0.82, 0.87),
        ("plateau", "200%", 0.82, 0.87),
        ("one_point", 1000, 0.72, 0.88),
    ],
)
def test_stated_ranges(name, at, low, high):
    assert low < predict(INPUTS / f"{name}.csv", at=at)["prediction"].item() < high


def test_one_point_has_a_wide_interval_and_a_plateau_a_slim_chance():
    one = predict(INPUTS / "one_point.csv", at=1000)
    assert (one["upper"] - one["lower"]).item() > 0.1
    plateau = needed(INPUTS / "plateau.csv", goal=0.95)
    assert np.isnan(plateau["size"].item()) and plateau["probability"].item() < 0.25


def test_failed_fits_are_left_out():
    folds, zero = (pd.read_csv(INPUTS / name) for name in ("folds_first_row_empty.csv", "failed_fit_as_zero.csv"))
    pd.testing.assert_frame_equal(predict(INPUTS / "folds_first_row_empty.csv", at=2400), predict(folds[1:], at=2400))
    with pytest.warns(CurvecastWarning, match="row 5"):
        pd.testing.assert_frame_equal(
            predict(INPUTS / "failed_fit_as_zero.csv", at=6400), predict(zero.drop(3), at=6400)
        )


@st.composite
def tables(draw):
    """Noisy rising curves of three learners on two datasets, with repeats."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    sizes = np.sort(random.choice(np.arange(20, 2000), draw(st.integers(1, 7)), replace=False))
    table = pd.MultiIndex.from_product(
        [["d1", "d2"], list("abc"), sizes, range(2)], names=["dataset", "learner", "size", "run"]
    ).to_frame(index=False)
    top = np.repeat(random.uniform(0.7, 0.95, 6), 2 * len(sizes))
    return table.assign(accuracy=top - 1.2 * table["size"] ** -0.4 + random.normal(0, 0.005, len(table)))


@given(tables())
def test_order_units_and_other_datasets_do_not_change_the_answer(table):
    answer = predict(table, at=[3000, 15000])
    pd.testing.assert_frame_equal(
        predict(table.sample(frac=1, random_state=1), at=[3000, 15000]), answer, check_exact=True
    )
    percent = predict(table.assign(accuracy=100 * table["accuracy"]), at=[3000, 15000])
    error = predict(table.assign(error=1 - table["accuracy"]).drop(columns="accuracy"), at=[3000, 15000])
    np.testing.assert_allclose(percent[BAND] / 100, answer[BAND], atol=1e-5)
    np.testing.assert_allclose(1 - error[BAND[::-1]], answer[BAND], atol=1e-5)
    np.testing.assert_allclose(
        predict(table.query("dataset == 'd1'"), at=[3000, 15000])[BAND], answer[BAND][:6], atol=1e-5
    )


@given(tables(), st.floats(0.05, 0.99))
def test_bands_are_ordered_and_chances_sum_to_one(table, level):
    answer = compare(table, at=5000, level=level)
    assert (np.diff(answer[BAND]) >= 0).all() and answer[BAND].stack().between(0, 1).all()
    assert answer.groupby("dataset")["probability_best"].sum().to_numpy() == pytest.approx(1)
    assert answer.groupby("dataset")["prediction"].is_monotonic_decreasing.all()


@given(tables(), st.floats(0.002, 0.03))
def test_needed_and_predict_agree(table, gain):
    table = table.query("dataset == 'd1' and learner == 'a'")
    goal = table.groupby("size")["accuracy"].mean().iloc[-1] + gain
    answer = needed(table, goal=goal).iloc[0]
    assert np.isnan(answer["size"]) == (answer["probability"] < 0.5)
    for size, edge in (("size", "prediction"), ("lower", "upper"), ("upper", "lower")):
        if answer[size] > table["size"].max() + 1:
            assert predict(table, at=answer[size])[edge].item() == pytest.approx(goal, abs=1e-3)


@pytest.mark.parametrize("method", ["learned", "last", "mds", "mmf", "pow3", "ilog2", "last1"])
def test_every_kind_of_method_answers(method):
    answer = predict([100, 200, 400, 800], [0.7, 0.76, 0.8, 0.83], at=[283, 3000], method=method.upper())
    assert answer["prediction"][0] == pytest.approx(0.78, abs=1e-3)
    assert 0.83 <= answer["prediction"][1] < 0.92
    assert answer["lower"].isna().all() == (method != "learned")


def a_point_for_each_doubling(task):
    prediction = task.last_scores + 0.01 * np.log2(task.targets / task.segments.last_sizes[:, None])
    return Forecast(prediction, compare_predictions(prediction, task.pairs))


def test_a_function_of_ones_own_is_a_method():
    curve, mine = ([100, 200, 400], [0.7, 0.71, 0.72]), a_point_for_each_doubling
    answer = predict(*curve, at=1600, method=mine).iloc[0]
    assert (answer["prediction"], answer["method"]) == (pytest.approx(0.74), "a_point_for_each_doubling")
    assert needed(*curve, goal=0.75, method=mine)["size"].item() == pytest.approx(3200, abs=1)
    assert compare(*curve, at=800, method=mine)["prediction"].item() == pytest.approx(0.73)
    assert backtest(*curve, methods=["last", mine])["mean_error"].tolist() == pytest.approx([0, 0.01])


def test_a_power_law_of_losses_is_solved_exactly():
    sizes = np.array([100, 200, 400, 800, 1600])
    answer = needed(sizes, 2 + 100 / np.sqrt(sizes), goal=3, method="pow3", metric="rmse")
    assert answer["size"].item() == pytest.approx(10_000, rel=0.01)


def test_a_goal_is_reached_since_the_curve_last_rose_through_it():
    answer = needed([100, 400, 1600], [0.81, 0.75, 0.85], goal="80%", method="last").iloc[0]
    assert answer["size"] == 800


def test_backtest_on_paper():
    answer = backtest([100, 200, 400, 800], [50, 60, 66, 70], methods=["last", "learned"], metric="accuracy").set_index(
        "method"
    )
    assert answer.loc["last", ["forecasts", "mean_error", "worst_error"]].tolist() == pytest.approx([2, 7, 10])
    assert answer.index[0] == "learned"
    assert "cannot apply" in backtest(INPUTS / "negative_log_loss.csv", methods="mds")["note"].item()


@pytest.mark.parametrize(
    "given",
    [
        ({"n": [10, 20], "accuracy": [0.5, 0.75]},),
        ({10: 0.5, 20: [0.7, 0.8]},),
        (pd.Series([0.5, 0.75], [10, 20]),),
        ([10, 20], [[0.5], [0.7, 0.75, 0.8]]),
        ([10, 20], pd.DataFrame([[0.5, 0.5], [0.7, 0.8]])),
    ],
)
def test_curves_as_python_holds_them(given):
    assert predict(*given, at=[10, 40], method="last")["prediction"].tolist() == pytest.approx([0.5, 0.75])


def test_what_learning_curve_returns():
    result = learning_curve(GaussianNB(), *load_iris(return_X_y=True), shuffle=True, random_state=0)
    assert predict(result, at=200, method="last")["prediction"].item() == pytest.approx(result[2][-1].mean())


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda file: predict(file, at=10**7), "over 1,000 times"),
        (lambda file: predict(file, at=10), "below the first measured size"),
        (lambda file: predict(file, at="200%"), "not a percentage"),
        (lambda file: predict(file, at="10000,20000"), "as one size"),
        (lambda file: needed(file, goal=[0.9, 0.95]), "one goal"),
        (lambda file: predict(file, at=5000, method=lambda task: 0.9), "must return a curvecast.methods.contract"),
        (lambda file: predict(file, at=5000, method="contract"), "Unknown method 'contract'"),
        (lambda file: predict(file, at="many"), "Cannot read the size"),
        (lambda file: predict(file, at=5000, method="powr3"), "Did you mean 'pow3'"),
        (lambda file: predict(file, at=5000, level=90), "such as 0.9"),
        (lambda file: needed(file, goal=95), "write 95%"),
        (lambda file: needed(file.with_name("spreadsheet.csv"), goal=0.95), "Write the goal as 95"),
        (lambda file: predict([1, 2], [0.5], at=4), "2 sizes and 1 scores"),
        (lambda file: backtest(file.with_name("one_point.csv")), "at least three sizes"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(CurvecastError, match=message):
        ask(INPUTS / "clean.csv")
