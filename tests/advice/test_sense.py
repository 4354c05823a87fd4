"""Forecasts that make sense, whatever the curve."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curvecast import compare, needed, predict

BAND = ["lower", "prediction", "upper"]
SIZES = 100 * 2 ** np.arange(6)


@st.composite
def laws(draw):
    """Sizes, and the error at any size: a power law that falls from at most 0.5 towards a floor."""
    first, step = draw(st.integers(20, 5000)), draw(st.floats(1.5, 3))
    exponent, start = draw(st.floats(0.15, 0.9)), draw(st.floats(0.1, 0.5))
    floor = start * draw(st.sampled_from([0, 0.1, 0.3, 0.6]))
    sizes = np.round(first * step ** np.arange(draw(st.integers(5, 9))))
    return sizes, lambda size: floor + (start - floor) * (size / first) ** -exponent


@st.composite
def noisy_errors(draw):
    sizes, error = draw(laws())
    noise = np.random.default_rng(draw(st.integers(0, 10**6))).normal(0, 0.08, len(sizes))
    return sizes, error(sizes) * np.exp(noise)


@given(noisy_errors(), st.sampled_from(["error", "rmse", "psnr"]), st.sampled_from(["learned", "pow3"]))
def test_forecasts_are_continuous_at_the_last_point(curve, metric, method):
    sizes, errors = curve
    scores = -10 * np.log10(errors) if metric == "psnr" else errors
    around = predict(sizes, scores, at=sizes[-1] * np.array([0.9999, 1, 1.0001]), metric=metric, method=method)
    assert np.nanmax(np.ptp(around[BAND].to_numpy(), axis=0)) < 1e-3 * np.ptp(scores)


@given(st.lists(st.floats(0.001, 0.1), min_size=3, max_size=6), st.sampled_from(["mine", "SVCs", "QuaD"]))
def test_a_clean_rising_curve_never_falls_back(gains, learner):
    curve = {"learner": learner, "size": SIZES[: len(gains)], "accuracy": 0.35 + np.cumsum(gains)}
    forecast = predict(pd.DataFrame(curve), at=curve["size"][-1] * np.geomspace(1, 1000, 30))["prediction"]
    assert np.diff(forecast, prepend=curve["accuracy"][-1]).min() > -1e-6


@given(laws(), st.sampled_from(["error", "rmse", "mse"]))
def test_an_exact_power_law_is_continued_with_a_narrow_band(law, metric):
    sizes, error = law
    far = 100 * sizes[-1]
    lower, prediction, upper = predict(sizes, error(sizes), at=far, metric=metric)[BAND].iloc[0]
    assert lower <= error(far) <= upper and prediction == pytest.approx(error(far), rel=0.01)
    assert upper - lower < 0.25 * (error(sizes[0]) - error(sizes[-1]))


@pytest.mark.parametrize("metric", ["rmse", "mse"])
def test_a_loss_that_falls_by_orders_of_magnitude_is_no_exact_law_for_that(metric):
    """Beside the first point, all the later ones fit any steep law, also one that runs into 0."""
    sizes = 20 * 3 ** np.arange(9)
    noise = np.random.default_rng(0).normal(0, 0.02, (40, len(sizes)))
    table = pd.DataFrame(sizes**-0.9 * np.exp(noise), columns=sizes).rename_axis("dataset").reset_index()
    forecast = predict(table.melt("dataset", var_name="size", value_name=metric), at=7 * sizes[-1])
    assert (forecast["prediction"] / (7 * sizes[-1]) ** -0.9).between(0.5, 2).all()


def test_rounded_scores_that_fit_a_law_by_luck_keep_their_band():
    lucky, plain = (predict(SIZES[:4], [0.6, 0.68, third, 0.74], at=80_000) for third in (0.72, 0.721))
    assert (lucky["upper"] - lucky["lower"]).item() > 0.7 * (plain["upper"] - plain["lower"]).item()


@given(noisy_errors(), st.sampled_from(["error", "rmse", "psnr"]), st.integers(1, 2))
def test_a_constant_rival_changes_nothing(curve, metric, learners):
    sizes, errors = curve
    table = pd.DataFrame({"size": sizes, **{f"model {n}": errors * (1 + n / 9) for n in range(learners)}})
    if metric == "psnr":
        table.iloc[:, 1:] = -10 * np.log10(table.iloc[:, 1:])

    def forecast(table):
        long = table.melt("size", var_name="learner", value_name=metric)
        return predict(long, at=9 * sizes[-1]).query("learner != 'dummy'")[BAND]

    np.testing.assert_allclose(forecast(table.assign(dummy=0.7)), forecast(table), rtol=1e-4)


@given(noisy_errors())
def test_mse_rmse_and_r2_give_one_answer(curve):
    sizes, rmse = curve
    at = [sizes[-2], 7 * sizes[-1]]
    answer = predict(sizes, rmse, at=at, metric="rmse")[BAND].iloc[1]
    np.testing.assert_allclose(predict(sizes, rmse**2, at=at, metric="mse")[BAND].iloc[1], answer**2, rtol=1e-4)
    np.testing.assert_allclose(
        1 - predict(sizes, 1 - rmse**2, at=at, metric="r2")[BAND[::-1]].iloc[1], answer**2, rtol=1e-4, atol=1e-14
    )


@pytest.mark.parametrize("losses", [[0.4, 0.1, 0.01, 0], [0.4, 0.05, 0, 0], [0, 0, 0, 0]])
def test_a_loss_that_reaches_zero_stays_near_it(losses):
    lower, prediction, upper = predict(SIZES[:4], losses, at=8000, metric="loss")[BAND].iloc[0]
    assert 0 == lower <= prediction <= upper <= 0.05 and prediction < 0.002


def test_a_noisy_last_point_at_the_goal_has_about_even_odds():
    curve = {"size": [60, 120, 240, 480], "accuracy": [0.66, 0.73, 0.77, 0.801], "stderr": [0.05] * 4}
    now, later = (needed(curve, goal=0.8, max_size=size).iloc[0] for size in (480, None))
    assert 0.35 < now["probability"] < 0.65 and later["probability"] < 0.99
    assert later["lower"] < 400 and not later["upper"] < 700


def test_a_goal_that_was_passed_long_ago_is_certain():
    answer = needed(SIZES, [0.6, 0.7, 0.78, 0.84, 0.88, 0.9], goal=0.74).iloc[0]
    assert answer["size"] == pytest.approx(200 * 2**0.5, rel=0.03) and answer["probability"] > 0.99
    assert answer["lower"] < answer["size"] < answer["upper"] < 400


def test_within_the_measured_range_noise_is_smoothed_away():
    sizes = np.round(100 * 1.5 ** np.arange(12))
    truth = 0.9 - 2 / np.sqrt(sizes)
    measured = truth + 0.02 * (-1) ** np.arange(12)
    smooth = predict({"size": sizes, "accuracy": measured, "stderr": np.full(12, 0.02)}, at=sizes)["prediction"]
    assert np.abs(smooth - truth).mean() < 0.01
    np.testing.assert_allclose(predict(sizes, truth, at=sizes)["prediction"], truth, atol=1e-3)


@given(noisy_errors(), st.floats(0.8, 0.99))
def test_predict_needed_and_compare_are_views_of_one_distribution(curve, share):
    sizes, errors = curve
    at = 8 * sizes[-1]
    band = predict(sizes, errors, at=at, metric="rmse", level=share)[BAND]
    np.testing.assert_allclose(compare(sizes, errors, at=at, metric="rmse", level=share)[BAND], band)
    chance = needed(sizes, errors, goal=band["lower"].item(), max_size=at, metric="rmse")["probability"].item()
    assert chance >= (1 - share) / 2 - 1e-3
    if (np.diff(predict(sizes, errors, at=at * np.geomspace(1 / 8, 1), metric="rmse", level=share)["lower"]) < 0).all():
        assert chance == pytest.approx((1 - share) / 2, abs=1e-3)


def test_scikit_learns_names_count_as_lcdbs():
    def forecast(name):
        table = pd.DataFrame({"learner": name, "size": SIZES[:3], "accuracy": [0.61, 0.66, 0.69]})
        return predict(table, at=6400)["prediction"].item()

    assert forecast("RandomForestClassifier") == forecast("sklearn.ensemble.RandomForestClassifier") == forecast("rFor")
    assert forecast("rFor") != forecast("mine") == forecast("MLP")


def test_three_points_of_a_law_without_a_floor_are_enough():
    assert predict(SIZES[:3], 30 * SIZES[:3] ** -0.33, at=40_000, metric="mae")["prediction"].item() == pytest.approx(
        30 * 40_000**-0.33, rel=0.01
    )


def test_sizes_so_close_that_they_count_as_one():
    answer = predict([1000, 1010, 1020], [0.7, 0.71, 0.705], at=[1000, 1005, 1020])["prediction"]
    assert answer.tolist() == pytest.approx([0.705] * 3, abs=0.005)
