"""`plan` and `needed`'s assurance."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from curvecast import CurvecastError, needed, plan, predict
from curvecast.methods.contract import LEVELS, Forecast

SIZES = np.array([500, 1000, 2000, 4000])
CURVE = SIZES, [0.71, 0.78, 0.83, 0.86]
NUMBERS = ["size", "extra", "cost", "gain", "gain_lower", "gain_upper", "net", "probability_pays"]


def normal(task):
    """0.02 more for each doubling, give or take 0.015; and a doubt of 0.03 about the level, at every size."""
    doublings = np.log2(task.targets / task.segments.last_sizes[:, None])
    median, deviation = task.last_scores + 0.02 * doublings, np.hypot(0.03, 0.015 * doublings)
    return Forecast(median, np.empty(0), median[..., None] + deviation[..., None] * norm.ppf(LEVELS))


def test_a_plan_on_paper():
    """The gain's worth is 1,000 for each doubling, so the best size is 1,000 / (0.125 ln 2)."""
    row = plan(SIZES, [0.6, 0.62, 0.64, 0.66], cost=0.125, worth=500, method=normal).iloc[0]
    doublings = np.log2(row["size"] / 4000)
    assert row["size"] == pytest.approx(11_542, rel=0.05) and row["extra"] == row["size"] - 4000
    assert [row["cost"], row["gain"]] == pytest.approx([0.125 * row["extra"], 0.02 * doublings])
    assert row["net"] == pytest.approx(1000 * doublings - row["cost"])
    gain = norm(0.02 * doublings, 0.015 * doublings)  # the doubt about the level has cancelled
    assert [row["gain_lower"], row["gain_upper"]] == pytest.approx(gain.interval(0.9))
    assert row["probability_pays"] == pytest.approx(gain.sf(row["cost"] / 50_000), abs=1e-3)


def test_an_assurance_on_paper():
    size = needed(SIZES, [0.6, 0.62, 0.64, 0.66], goal=0.67, assurance="80%", method=normal)["size"].item()
    doublings = np.log2(size / 4000)
    assert norm(0.66 + 0.02 * doublings, np.hypot(0.03, 0.015 * doublings)).sf(0.67) == pytest.approx(0.8, abs=1e-3)


def test_more_assurance_takes_more_data():
    sizes = [needed(*CURVE, goal=0.875, assurance=chance)["size"].item() for chance in (0.2, 0.5, 0.8)]
    assert sizes[0] < sizes[1] < sizes[2] and sizes[1] == needed(*CURVE, goal=0.875)["size"].item()
    assert predict(*CURVE, at=sizes[2], level=0.6)["lower"].item() == pytest.approx(0.875, abs=2e-4)
    assert needed(*CURVE, goal=0.875, assurance=0.8).attrs["answer"] == [
        f"The model needs {sizes[2]:,.0f} rows to reach 0.875 with 80% assurance."
    ]


def test_a_loss_gains_by_falling():
    losses = 2 + 100 / np.sqrt(SIZES)
    answer = plan(SIZES, losses, metric="rmse", cost=0.05, worth=100, per=0.1, method="pow3")
    assert answer["size"].item() == pytest.approx(10_000, rel=0.05)  # where 1000 * 50 / n**1.5 is 0.05
    assert answer["gain"].item() == pytest.approx(losses[-1] - 2 - 100 / answer["size"].item() ** 0.5, rel=0.01)
    assert "should lower the RMSE by 0.5" in answer.attrs["answer"][0] and answer["probability_pays"].isna().all()


@given(st.floats(0.001, 3), st.floats(0.01, 100))
def test_units_and_currencies_do_not_matter_and_dearer_data_is_bought_less(cost, rate):
    usual = plan(*CURVE, cost=cost, worth=500)[NUMBERS].iloc[0]
    percent = plan(SIZES, 100 * np.array(CURVE[1]), metric="accuracy", cost=rate * cost, worth=rate * 1000, per=2)
    np.testing.assert_allclose(percent[NUMBERS].iloc[0], usual * [1, 1, rate, 100, 100, 100, rate, 1], rtol=1e-3)
    as_error = plan(SIZES, 1 - np.array(CURVE[1]), metric="error", cost=cost, worth=500, per="1%")
    np.testing.assert_allclose(as_error[NUMBERS].iloc[0], usual, rtol=1e-3)
    assert plan(*CURVE, cost=2 * cost, worth=500)["extra"].item() <= usual["extra"] and usual["net"] >= 0
    assert usual["gain_lower"] <= usual["gain"] <= usual["gain_upper"]


def test_when_to_buy_nothing_and_when_to_buy_all():
    nothing = plan(*CURVE, cost=50, worth=500)
    assert nothing[NUMBERS].iloc[0].tolist() == [4000] + [0] * 7 and nothing.attrs["answer"][0].startswith(
        "Buy nothing"
    )
    everything = plan(*CURVE, cost=0.001, worth=500, max_size="12,345")
    assert everything["size"].item() == 12_345 and "the most considered" in everything.attrs["answer"][0]


def test_an_unlucky_last_point_is_no_reason_to_buy():
    sizes = 100 * 2 ** np.arange(7)
    plateau = {"size": sizes, "accuracy": [0.8, 0.84, 0.86, 0.85, 0.865, 0.855, 0.83], "stderr": [0.02] * 7}
    assert plan(plateau, cost=500 * 2 / 6400, worth=500)["extra"].item() == 0  # a doubling costs two points


def test_a_pilots_luck_cancels_out_of_the_gain():
    curve = pd.DataFrame({"size": SIZES, "accuracy": CURVE[1]})
    sure, lucky = (plan(given, cost=0.1, worth=500).iloc[0] for given in (curve, curve.assign(pilot_error=0.04)))
    assert lucky["gain_upper"] - lucky["gain_lower"] < 1.2 * (sure["gain_upper"] - sure["gain_lower"])
    assert lucky["size"] == pytest.approx(sure["size"], rel=0.25)


def test_the_best_learner_depends_on_the_price():
    curves = {"size": SIZES, "slow": [0.55, 0.64, 0.72, 0.79], "quick": [0.8, 0.815, 0.82, 0.822]}
    cheap, dear = (plan(curves, cost=cost, worth=500) for cost in (0.01, 50))
    assert cheap["learner"].tolist() == ["slow", "quick"] == dear["learner"].tolist()[::-1]
    assert cheap.attrs["answer"][0].startswith("Choose slow, and buy another")
    assert dear.attrs["answer"][0].startswith("Choose quick, and buy nothing")


def test_a_doubtful_purchase_starts_with_a_smaller_batch():
    doubtful, sure = plan([100, 200], [0.6, 0.61], cost=0.05, worth=500), plan(*CURVE, cost=0.15, worth=500)
    assert (
        "start with 200 rows, measure again" in doubtful.attrs["answer"][0] and "start" not in sure.attrs["answer"][0]
    )


@pytest.mark.parametrize(
    ("curve", "options", "caveat"),
    [
        (([100, 200], [0.6, 0.7]), {"at": 400}, "one or two sizes"),
        ((SIZES, [0.5, 0.49, 0.51, 0.505]), {"at": 8000, "metric": "auc"}, "AUC may still be at chance"),
        ((SIZES, [-0.3, -0.1, -0.04, 0.0]), {"at": 8000, "metric": "r2"}, "at chance"),
        (CURVE, {"at": 800_000}, "200 times beyond"),
        (CURVE, {"at": 8000}, None),
        ((SIZES, [0.84, 0.84, 0.841, 0.84]), {"at": 8000}, None),
        ((SIZES, [0.01, 0.014, 0.02, 0.028]), {"at": 8000, "metric": "map"}, None),
    ],
)
def test_thin_evidence_is_named(curve, options, caveat):
    caveats = predict(*curve, **options).attrs["caveats"]
    assert len(caveats) == bool(caveat) and all(caveat in said for said in caveats)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: plan(SIZES, [9, 8, 7, 6.5], metric="rmse", cost=1, worth=9), "RMSE has no percentage points.*--per"),
        (lambda: plan(*CURVE, cost=-1, worth=9), "cost must be an amount of 0 or more"),
        (lambda: plan(*CURVE, cost=1, worth="lots"), "Cannot read the worth"),
        (lambda: plan(*CURVE, cost=float("nan"), worth=9), "cost"),
        (lambda: plan(*CURVE, cost=1, worth=9, per=5), "write 5%"),
        (lambda: plan(*CURVE, cost=1, worth=9, per=0), "above 0"),
        (lambda: needed(*CURVE, goal=0.9, assurance=80), "such as 0.8 or 80%"),
        (lambda: needed(*CURVE, goal=0.9, assurance=0.8, method="pow3"), "no assurance"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(CurvecastError, match=message):
        ask()
