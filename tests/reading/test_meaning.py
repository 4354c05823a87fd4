"""What the scores measure and what the sizes count, from reading to the sentence."""

import gzip

import numpy as np
import pandas as pd
import polars
import pytest
from sklearn.metrics import get_scorer_names

from curvecast import CurvecastError, CurvecastWarning, Metric, needed, predict, read_curves
from curvecast.reading.meaning import scorer_metric

SIZES = [100, 200, 400, 800, 1600]
RISING, FALLING = [0.5, 0.6, 0.68, 0.73, 0.76], [0.4, 0.3, 0.25, 0.22, 0.2]


def saved(tmp_path, **columns):
    pd.DataFrame(columns).to_csv(tmp_path / "curves.csv", index=False)
    return tmp_path / "curves.csv"


def test_every_scorer_is_known_and_higher_is_better():
    for scorer in get_scorer_names():
        scores = np.array(RISING) - scorer.startswith("neg_")
        metric = read_curves({"size": SIZES, f"test_{scorer}": scores}).metric
        assert metric == scorer_metric(scorer) and metric.better == "higher"
        assert metric.negated == scorer.startswith("neg_")


def test_an_unknown_metric_follows_a_clear_trend_and_says_so():
    curves = read_curves({"size": SIZES, "model": ["a"] * 5, "regret": FALLING})
    assert curves.metric == Metric("regret", "lower") and "its direction is that of its trend" in curves.reading
    flat = {"size": SIZES, "model": ["a"] * 5, "regret": [0.3, 0.31, 0.29, 0.3, 0.3]}
    with pytest.raises(CurvecastError, match="--better lower"):
        read_curves(flat)
    assert read_curves(flat, better="higher").metric == Metric("regret", "higher")


def test_curves_against_their_metric_are_asked_about_unless_it_is_stated():
    with pytest.raises(CurvecastError, match="fall with size, which is odd for mIoU"):
        read_curves({"size": SIZES, "mIoU": FALLING})
    for name, options in (("mIoU", {"metric": "mIoU"}), ("mIoU", {"better": "higher"}), ("accuracy", {})):
        with pytest.warns(CurvecastWarning, match="most curves fall"):
            curves = read_curves({"size": SIZES, name: FALLING}, **options)
        assert curves.metric.better == "higher" and "get worse" in curves.reading


def test_one_refusal_lists_all_that_is_needed():
    table = {"Menge": SIZES, "Zeit": [3, 9, 4, 1, 2], "accuracy": RISING, "f1": RISING}
    with pytest.raises(CurvecastError, match=r"--size Menge.*--score accuracy"):
        read_curves(table)
    assert read_curves(table, size="Menge", score="accuracy").reading.endswith("Not used: Zeit, f1.")


@pytest.mark.parametrize("method", ["learned", "mmf", "pow3", "mds", "last"])
@pytest.mark.parametrize(
    ("name", "scores", "truth"),
    [("mcc", [-0.3, 0.0, 0.2, 0.33, 0.42], 0.48), ("psnr", [22, 26, 28.8, 30.8, 32.2], 33.2)],
)
def test_every_method_takes_signed_and_open_ended_scores_or_says_why_not(method, name, scores, truth):
    if (method, name) == ("mds", "psnr"):
        with pytest.raises(CurvecastError, match="scores without a range"):
            predict({"size": SIZES, name: scores}, at=3200, method=method)
        return
    found = predict({"size": SIZES, name: scores}, at=3200, method=method)["prediction"].item()
    assert found == pytest.approx(scores[-1] if method == "last" else truth, abs=truth - scores[-1] - 1e-3)


def test_sentences_and_goals_are_in_the_users_units(run, tmp_path):
    hours = saved(tmp_path, hours=[0.5, 1, 2, 4, 8], wer=FALLING)
    assert "With 16 hours, the model should score" in run("predict", hours, "--at", 16).out
    mape = {"size": SIZES, "mape": FALLING}
    assert needed(mape, goal="15%")["goal"].item() == 0.15
    nearly_perfect = saved(tmp_path, size=SIZES, accuracy=[0.99, 0.995, 0.998, 0.999, 0.9993])
    assert "reach 0.9996" in run("needed", nearly_perfect, "--goal", 0.9996).out
    negated = saved(tmp_path, size=SIZES, test_neg_root_mean_squared_error=[-9, -7, -6, -5.4, -5])
    assert "it is at 5.00 now" in run("predict", negated, "--at", 3200).out


def test_a_count_of_rows_goes_before_a_share():
    curves = read_curves({"train_fraction": [0.25, 0.5, 1], "n_rows": [100, 200, 400], "auc": RISING[:3]})
    assert curves.sizes.tolist() == [[100, 200, 400]] and curves.reading.endswith("Not used: train_fraction.")


def test_the_true_zeros_of_a_measured_f1_are_kept(tmp_path):
    scores = {"train_f1": 1.0, "valid_f1": 0.5, "test_f1": [0.8, 0, 0.9, 0.7], "failure": ""}
    file = saved(tmp_path, learner="rFor", size=[16, 16, 32, 32], repeat=[0, 1, 0, 1], seconds=0.1, **scores)
    np.testing.assert_allclose(read_curves(file).scores, [[0.4, 0.8]])


def test_other_containers(tmp_path):
    table = pd.DataFrame({"model": "XGB ✓", "size": SIZES, "auc": RISING})
    (tmp_path / "run.log").write_text(table.to_json(orient="records", lines=True, force_ascii=False))
    (tmp_path / "run.csv.gz").write_bytes(gzip.compress(table.to_csv(index=False).encode()))
    frame = polars.DataFrame(table.to_dict("list"))
    folds = {"model": "XGB ✓", "size": SIZES, "auc": np.array(RISING)[:, None] + [-0.01, 0, 0.01]}
    for source in (tmp_path / "run.log", tmp_path / "run.csv.gz", frame, frame.lazy(), folds):
        curves = read_curves(source)
        assert curves.learner.tolist() == ["XGB ✓"]
        np.testing.assert_allclose([curves.sizes[0], curves.scores[0]], [SIZES, RISING])


def test_learning_curves_output_with_a_negative_r2():
    held_out = np.array([[-1.5, -0.5], [0.1, 0.3], [0.5, 0.7]])
    curves = read_curves((np.array([10, 20, 40]), np.ones((3, 2)), held_out))
    np.testing.assert_allclose(curves.metric.to_user(curves.scores), [[-1, 0.2, 0.6]])
    assert curves.metric.best == 1


def test_the_reading_comes_with_every_answer(run, tmp_path):
    file = saved(tmp_path, size=SIZES, auc=RISING, notes="fine")
    line = "Read 1 curve of AUC (higher is better) at 5 sizes in rows. Not used: notes."
    assert predict(file, at=3200).attrs["reading"] == line
    assert line in run("predict", file, "--at", 3200).out
    assert line in run("backtest", file, "--format", "json").err


def test_a_flag_is_no_training_score():
    curves = read_curves({"size": SIZES, "loss": FALLING, "Training": [1, 1, 1, 0, 0]})
    assert np.isnan(curves.train_scores).all() and curves.reading.endswith("Not used: Training.")


def test_the_index_of_stacked_tables_makes_no_curves(tmp_path):
    folds = [pd.DataFrame({"size": size, "r2": [score - 0.1, score + 0.1]}) for size, score in ((10, 0.3), (20, 0.5))]
    pd.concat(folds).to_csv(tmp_path / "curves.csv")
    curves = read_curves(tmp_path / "curves.csv")
    np.testing.assert_allclose(curves.metric.to_user(curves.scores), [[0.3, 0.5]])


def test_a_named_column_may_hold_sizes_within_text():
    curves = read_curves({"part": ["0.10x train", "0.50x train", "1.00x train"], "iou": RISING[:3]}, size="part")
    assert curves.shares and curves.sizes.tolist() == [[0.1, 0.5, 1]]
