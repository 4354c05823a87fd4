"""Tables as people have them give the score that new rows will get, with no option."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import curvecast
from curvecast import CurvecastError, CurvecastWarning
from curvecast.advice.experiment import Design, set_up
from curvecast.measuring.table import read_table

ROWS = Path(__file__).parents[1] / "inputs" / "rows"
DEFAULTS = {"repeats": 5, "independent": False, "seed": 0} | dict.fromkeys(
    ["scoring", "positive", "group", "time", "test", "cv"]
)
pytestmark = pytest.mark.filterwarnings("ignore::curvecast.CurvecastWarning")


def last_score(fits):
    return fits.filter(like="test_")[fits["size"] == fits["size"].max()].mean().item()


def splits_of(data, label, learner="dTre", **options):
    return set_up(data, label, learner, Design(**DEFAULTS | options)).splits


@pytest.mark.parametrize(
    ("file", "label", "learner", "lowest", "highest", "said"),
    [
        ("visits", "outcome", "rFor", 0.35, 0.65, "'patient_id' repeats"),
        ("copies", "label", "dTre", 0.4, 0.6, "300 rows are copies"),
        ("counter", "label", "dTre", 0.4, 0.6, "'Sample': this only numbers"),
        ("drift", "sales", RandomForestRegressor(30), -5.2, -3.9, "earlier in 'date'"),
        ("free_text", "topic", "LogR", 0.95, 1, "Free text: message"),
        ("prices", "label", "dTre", 0.9, 1, "stray words: price"),
    ],
)
def test_the_table_of_cases(file, label, learner, lowest, highest, said):
    with warnings.catch_warnings(record=True, action="always") as caught:
        fits = curvecast.measure(ROWS / f"{file}.csv", label, learners=learner, sizes=[1.0])
    assert lowest <= last_score(fits) <= highest
    everything = " ".join([fits.attrs["reading"], *(str(warning.message) for warning in caught)])
    assert said in everything and ("constant guess" in everything) == (file in ("visits", "copies", "counter"))


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes"])
def test_ordinary_tables_are_left_alone(name):
    rows = getattr(datasets, f"load_{name}")(as_frame=True).frame
    for part in (rows, rows[:400]):
        table = read_table(part, "target", classes=name != "diabetes")
        assert not table.ties.grouped and table.ties.times is None and table.features.shape[1] == rows.shape[1] - 1


def test_ordinary_categories_and_dates_are_features_however_much_they_tell():
    random = np.random.default_rng(0)
    city, day = (
        random.integers(40, size=1500),
        pd.Timestamp("2020") + pd.to_timedelta(random.integers(900, size=1500), "D"),
    )
    rows = pd.DataFrame({"city": [f"c{n}" for n in city], "joined": day.strftime("%d.%m.%Y"), "x": random.random(1500)})
    for label in (city % 2, day.weekday > 3):
        fits = curvecast.measure(rows.assign(y=label), "y", learners="dTre", sizes=[1.0], repeats=2)
        assert last_score(fits) > 0.95 and "groups" not in fits


def test_groups_are_found_under_any_name_and_in_any_order():
    rows = pd.read_csv(ROWS / "visits.csv").rename(columns={"patient_id": "Akte"}).sample(frac=1, random_state=0)
    noise = rows.assign(**dict(zip(("x1", "x2", "x3"), np.random.default_rng(0).random((3, len(rows))), strict=True)))
    for table in (rows, noise, rows.drop(rows.index[:30])):
        assert read_table(table, "outcome", classes=True).ties.identifiers == ("Akte",)
    assert not read_table(rows, "outcome", classes=True, independent=True).ties.any


def test_a_date_that_matters_among_shuffled_rows_is_asked_about():
    rows = pd.read_csv(ROWS / "drift.csv").sample(frac=1, random_state=0)
    with pytest.raises(CurvecastError, match=r"--time date.*--independent"):
        read_table(rows, "sales", classes=False)
    days = rows["day"].to_numpy()
    for split in splits_of(rows, "sales", RandomForestRegressor(), time="date"):
        assert days[split.train].max() < min(days[split.test].min(), days[split.valid].min())


def test_a_counter_of_days_is_a_time():
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"day": range(600), "x": random.random(600), "sales": random.normal(size=600).cumsum()})
    assert read_table(rows, "sales", classes=False).ties.times is not None


def test_every_row_is_tested_once_and_samples_grow_by_whole_groups():
    rows = pd.read_csv(ROWS / "visits.csv")
    splits, patients = splits_of(rows, "outcome"), rows["patient_id"].to_numpy()
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(240))
    for split in splits:
        sides = [set(patients[part]) for part in (split.train, split.valid, split.test)]
        assert sum(map(len, sides)) == len(set.union(*sides)) == 40
        assert pd.Series(patients[split.first(50)]).value_counts().tolist() == [6] * 8
    fits = curvecast.measure(rows, "outcome", learners="dTre", sizes=[50, 100])
    assert fits[["size", "groups"]].drop_duplicates().to_numpy().tolist() == [[48, 8], [102, 17]]
    assert curvecast.predict(fits, at=600)["groups"].item() == 100


def test_a_counter_tells_nothing_to_a_pipeline_or_in_an_array():
    rows = pd.read_csv(ROWS / "counter.csv")
    labels = rows.pop("label")
    for features, learner in ((rows, make_pipeline(DecisionTreeClassifier())), (rows.to_numpy(), "dTre")):
        assert last_score(curvecast.measure(features, labels, learners=learner, sizes=[1.0])) < 0.6


def test_copies_among_plain_texts():
    texts = [f"note number {number}" for number in range(60)] * 2
    ties = read_table(texts, [0, 1] * 60, classes=True).ties
    assert ties.units[:60].tolist() == ties.units[60:].tolist() == list(range(60))


def test_a_fixed_test_set_and_a_splitter():
    rows = pd.read_csv(ROWS / "copies.csv")
    for split in splits_of(rows[:350], "label", test=rows[350:]):
        assert split.test.tolist() == list(range(350, 450)) and rows.iloc[split.train].merge(rows[350:]).empty
    with pytest.warns(CurvecastWarning, match="cv puts tied rows on both sides"):
        assert len(splits_of(rows, "label", cv=KFold(3))) == 3


def test_the_pilots_error_is_that_of_its_rows_and_widens_every_answer():
    random = np.random.default_rng(0)
    labels = random.integers(2, size=500)
    features = random.normal(labels[:, None], size=(500, 2))
    fits, more = (curvecast.measure(features, labels, learners=GaussianNB(), repeats=repeats) for repeats in (5, 15))
    score = last_score(fits)
    for table in (fits, more):
        assert table["pilot_error"][0] == pytest.approx(np.sqrt(score * (1 - score) / 500), rel=0.25)
    near = curvecast.predict(more, at=400).iloc[0]
    assert near["upper"] - near["lower"] > 2 * 1.645 * more["pilot_error"][0]
    assert curvecast.needed(more, goal=last_score(more) - 0.002)["probability"].item() < 0.9
    assert curvecast.needed(more, goal=0.6)["probability"].item() > 0.99


def test_a_rare_class_is_scored_by_auc_and_a_guess_is_not_crowned():
    random = np.random.default_rng(0)
    features, labels = random.normal(size=(500, 3)), np.where(np.arange(500) % 12, "well", "ill")
    fits = curvecast.measure(features, labels, learners="LogR", sizes=[20, 300])
    assert fits[["train_roc_auc", "valid_roc_auc", "test_roc_auc"]].notna().all(axis=None)
    result = curvecast.race(features, labels, learners=["LogR", "dTre"], scoring="accuracy")
    assert "constant guess" in result["reason"][0] and "guessing gives 0.91" in result.attrs["doubt"]


def test_the_positive_class_and_scorer_objects():
    rows = pd.read_csv(ROWS / "free_text.csv")
    shared = {"learners": "dTre", "sizes": [6], "repeats": 2}
    with pytest.raises(CurvecastError, match="--positive"):
        curvecast.measure(rows, "topic", scoring="f1", **shared)
    found = [
        curvecast.measure(rows, "topic", **shared, **options).iloc[:, 6].tolist()
        for options in (
            {"scoring": "f1", "positive": "outage"},
            {"scoring": make_scorer(f1_score, pos_label="outage")},
            {"scoring": lambda model, features, labels: f1_score(labels, model.predict(features), pos_label="outage")},
            {"scoring": "f1", "positive": "billing"},
        )
    ]
    assert found[0] == found[1] == found[2] != found[3]


def test_labels_and_tags_stay_as_they_were_typed(tmp_path):
    for kinds in (["250.1", "250.10"], ["None", "mild", "#food"], ["01", "1"]):
        lines = [f"{place % 7},#food{'s' * (place % 2)},{kind}" for place, kind in enumerate(kinds * 30)]
        (tmp_path / "rows.csv").write_text("\n".join(["x,tag,code", *lines]))
        table = read_table(tmp_path / "rows.csv", "code", classes=True)
        assert table.labels.tolist() == kinds * 30 and set(table.features["tag"]) == {"#food", "#foods"}
