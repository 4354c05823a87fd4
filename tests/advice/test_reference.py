"""Forecasts that learn from whole curves of similar projects."""

import numpy as np
import pandas as pd
import pytest

from curvecast import CurvecastError, backtest, compare, needed, predict

SIZES = 100 * 2 ** np.arange(9)
BAND = ["lower", "prediction", "upper"]


def projects(ceiling_at, count=12, seed=0, sizes=SIZES):
    """Curves that gain about 0.04 in each doubling, up to a size."""
    random, tables = np.random.default_rng(seed), []
    for number in range(count):
        octaves = np.log2(np.minimum(sizes, ceiling_at) / sizes[0])
        scores = random.normal(0.5, 0.02) + random.normal(0.04, 0.003) * octaves + random.normal(0, 0.002, len(sizes))
        tables.append(pd.DataFrame({"dataset": f"project {seed}.{number}", "size": sizes, "accuracy": scores}))
    return pd.concat(tables, ignore_index=True)


@pytest.mark.parametrize("ceiling_at", [1600, 10**6])
def test_similar_projects_sharpen_the_forecast(ceiling_at):
    new = projects(ceiling_at, seed=1)
    seen, truth = new.query("size <= 800"), new.query("size == 25600").sort_values("dataset")["accuracy"].to_numpy()
    alone, helped = (predict(seen, at=25600, reference=given) for given in (None, projects(ceiling_at)))
    assert np.abs(helped["prediction"] - truth).mean() < 0.5 * np.abs(alone["prediction"] - truth).mean()
    assert (helped["upper"] - helped["lower"]).mean() < 0.7 * (alone["upper"] - alone["lower"]).mean()
    assert ((helped["lower"] <= truth) & (truth <= helped["upper"])).mean() > 0.8
    assert "Reference: 12 curves of accuracy" in helped.attrs["reading"]


def test_an_unlike_reference_changes_little():
    seen = projects(10**6, seed=1).query("size <= 800")
    unlike = projects(200).assign(accuracy=lambda rows: 0.99 - 0.001 * rows["accuracy"] * np.log2(rows["size"]))
    alone, misled = (predict(seen, at=25600, reference=given)[BAND] for given in (None, unlike))
    assert (misled - alone).abs().max().max() < 0.05 * (alone["upper"] - alone["lower"]).mean()


def test_a_dataset_is_never_its_own_reference():
    whole = projects(1600)
    seen = whole.query("size <= 800 and dataset == 'project 0.0'")
    answers = [predict(seen, at=25600, reference=given) for given in (whole, whole.query("dataset != 'project 0.0'"))]
    np.testing.assert_allclose(answers[0][BAND], answers[1][BAND], atol=1e-5)


def test_the_reference_may_have_another_form_and_other_units(tmp_path):
    past, seen = projects(1600), projects(1600, 1, seed=1).query("size <= 800").drop(columns="dataset")
    past.assign(accuracy=100 * past["accuracy"]).to_csv(tmp_path / "past.csv", sep=";", index=False)
    renamed = seen.rename(columns={"size": "Menge"})
    answer = predict(renamed, size="Menge", at=9000, reference=tmp_path / "past.csv")
    np.testing.assert_allclose(answer[BAND], predict(seen, at=9000, reference=past)[BAND], atol=1e-5)
    one = past.query("dataset == 'project 0.0'").drop(columns="dataset")  # no names, on either side
    assert predict(seen, at=9000, reference=one)["prediction"].item() < predict(seen, at=9000)["prediction"].item()


def test_every_question_takes_a_reference(run):
    past, seen = projects(1600), projects(1600, 1, seed=1).query("size <= 800")
    assert needed(seen, goal=0.75, reference=past)["probability"].item() < needed(seen, goal=0.75)["probability"].item()
    assert compare(seen, at=9000, reference=past)["upper"].item() < compare(seen, at=9000)["upper"].item()
    errors = [
        backtest(projects(1600, 3, 1), methods="learned", reference=given)["mean_error"] for given in (past, None)
    ]
    assert errors[0].item() < errors[1].item()
    assert predict(seen, at=25600, reference=past, method="mds")["prediction"].item() == pytest.approx(
        seen["accuracy"].iloc[-1] + 0.04, abs=0.015
    )
    past.to_csv("past.csv", index=False), seen.to_csv("new.csv", index=False)
    shown = run("predict", "new.csv", "--at", 9000, "--reference", "past.csv").out
    assert f"{predict(seen, at=9000, reference=past)['prediction'].item():.3f}" in shown
    assert shown.count("Reference: 12 curves") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reference": {"size": [1, 2, 4], "rmse": [3, 2, 1]}}, "measures RMSE, and the curves accuracy"),
        ({"reference": {"size": [1, 2], "accuracy": [0.5, 0.6]}}, "three sizes or more"),
        ({"reference": {"hours": [1, 2, 4], "accuracy": [0.5, 0.6, 0.7]}}, "sizes are in hours"),
        ({"reference": "absent.csv"}, "In the reference: absent.csv"),
        ({"reference": projects(1600), "method": "pow3"}, "makes no use of a reference"),
    ],
)
def test_a_reference_that_cannot_serve(options, message):
    with pytest.raises(CurvecastError, match=message):
        predict({"size": [100, 200], "accuracy": [0.5, 0.6]}, at=800, **options)


def test_an_exact_law_ends_where_it_ended_for_others_and_ignores_rough_curves():
    def law(number, end):
        scores = 0.95 - (2 + number / 20) * np.minimum(SIZES, end) ** -0.4
        return pd.DataFrame({"dataset": f"law {number}", "size": SIZES, "accuracy": scores})

    whole, ended = law(4.5, 3200), pd.concat(law(number, 3200) for number in range(10))
    seen, truth = whole.query("size <= 1600"), whole["accuracy"].iloc[-1]
    alone, warned, rough = (predict(seen, at=25600, reference=given).iloc[0] for given in (None, ended, projects(1600)))
    assert abs(warned["prediction"] - truth) < 0.15 * abs(alone["prediction"] - truth)
    assert warned["lower"] < truth < warned["upper"]
    assert rough["prediction"] == pytest.approx(alone["prediction"], abs=0.002)
