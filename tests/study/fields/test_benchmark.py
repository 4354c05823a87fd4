"""The benchmark across fields, on cases worked out on paper."""

import numpy as np
import pandas as pd
import pytest
from samples import field_runs

from curvecast.advice.forecasting import Forecaster
from curvecast.methods.learned import model
from curvecast.study.fields.cases import cases
from curvecast.study.fields.forecasts import write_forecasts
from curvecast.study.fields.published import correlation_over_models, image_error
from curvecast.study.fields.tables import scores, summary


def test_what_each_view_shows():
    runs = field_runs(0).query("metric == 'auc'")
    full, bare, helped = (list(cases(runs, view)) for view in ("full", "bare", "reference"))
    assert [cut.seen.last_sizes.tolist() for cut, _ in full] == [[40, 40], [80, 80], [160, 160]] * 3
    of_first = runs.query("dataset == 'x' and learner == 'a'").set_index("size")["score"]
    assert full[0][0].seen.last_scores[0] == pytest.approx(of_first[40].mean()) and full[0][1] is None
    assert bare[0][0].seen.last_scores[0] == of_first[40].iloc[0] and not len(bare[0][0].seen.rival_pairs())
    assert bare[0][0].truth[0, 0] == pytest.approx(of_first[320].mean())
    assert set(helped[0][1].dataset) == {"y", "z"} and helped[0][1].last_sizes.min() == 320


def test_scores_on_paper():
    columns = ["case", "last", "truth", "prediction", "lower", "upper"]
    forecasts = pd.DataFrame([(0, 1, 3, 2.5, 2, 4), (0, 2, 4, 2, 1, 3.5), (1, 1, 3, *[np.nan] * 3)], columns=columns)
    expected = {
        "error": 4.5 / 6,
        "interval": (2 + 12.5 + 40) / 6,
        "coverage": 1 / 3,
        "refused": 1 / 3,
        "wrong_picks": 1,
    }
    assert scores(forecasts).to_dict() == pytest.approx(expected)


def test_sources_have_geometric_means_and_intervals():
    by_source = pd.DataFrame({"view": "full", "method": "m", "source": ["colpret", "fsmol"], "error": [0.2, 0.8]})
    table = summary(by_source.assign(interval=1, coverage=[0.8, 1], refused=0, wrong_picks=0), 200)
    overall = table.query("level == 'all'").set_index("measure")
    assert overall.loc["error", ["value", "lower", "upper"]].tolist() == pytest.approx([0.4, 0.2, 0.8])
    assert overall.loc["coverage", "value"] == pytest.approx(0.9)


def test_a_source_is_forecast_by_its_folds_network_and_a_refusal_is_kept(tmp_path, monkeypatch):
    field_runs(0).query("dataset != 'z'").to_parquet(runs := tmp_path / "ehrshot.parquet")
    shipped, served = model.load_model(None, 0), set()
    monkeypatch.setattr(model, "load_model", lambda folder, fold: served.add((folder, fold)) or shipped)
    write_forecasts(runs, "learned", {"adapts": True}, [tmp_path / "fold3.onnx"], tmp_path / "learned.parquet")
    assert served == {(tmp_path, 3)} and pd.read_parquet(tmp_path / "learned.parquet").notna().all(axis=None)
    write_forecasts(runs, "mds", {"interpolate": True}, [], tmp_path / "mds.parquet")
    losses = pd.read_parquet(tmp_path / "mds.parquet").query("view == 'full' and truth < 0")
    assert len(losses) == 12 and losses["prediction"].isna().all()


def test_the_published_measures_on_paper():
    images = {"metric": "error", "dataset": "IC/x", "learner": "a", "size": [1, 2, 3, 4], "seen": [1, 1, 0, 0]}
    runs = pd.DataFrame(images).assign(score=[0.9, 0.8, 0.4, 0.2], train_score=np.nan)
    assert image_error(runs, Forecaster("last")) == pytest.approx(np.log(2) * 2.5**0.5)
    sizes = 2.0 ** np.arange(10)
    models = [pd.DataFrame({"learner": f"m{n}", "size": sizes, "score": 9 + n * (1 - sizes / 200)}) for n in range(3)]
    runs = pd.concat(models).assign(metric="loss", dataset="x", train_score=np.nan)
    assert correlation_over_models(runs, Forecaster("last")) == pytest.approx(-100)
