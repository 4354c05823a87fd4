"""What version 1.0 promised. Add to this file, and change it only with an upgrade step in the changelog.

The files in version_1/ were made with commit 17ea228: measured.csv by `curvecast measure` on scikit-learn's wine
table, and higgs_journal/ by the workflow, from higgs_rows.csv with the settings below.
"""

import io
import json
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn
import yaml
from sklearn.datasets import load_iris
from sklearn.model_selection import learning_curve
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import curvecast
from curvecast.study.settings.workflow import read_settings

STORED = Path(__file__).with_name("version_1")
JOURNAL_SETTINGS = [
    "higgs={source: rows.csv, max_anchor: 32, outer_seeds: 2, inner_seeds: 1}",
    "learners=LogR,dTre,MuNo",
]
JOURNAL_SCIKIT_LEARN = "1.9.1"
COLUMNS = {
    "predict": "dataset,learner,size,prediction,lower,upper,method",
    "needed": "dataset,learner,goal,size,lower,upper,probability",
    "compare": "dataset,learner,prediction,lower,upper,probability_best",
    "backtest": "method,forecasts,mean_error,worst_error,coverage,note",
    "measure": "learner,size,repeat,seconds,train_accuracy,valid_accuracy,test_accuracy,failure",
    "race": "learner,result,size,score,prediction,lower,upper,chance,seconds,reason",
}
QUESTIONS = {"predict": {"at": 800}, "needed": {"goal": 0.8, "max_size": 9000}, "compare": {"at": 800}, "backtest": {}}
ODD_NAMES = {"size": "a", "score": "b", "learner": "c", "dataset": "d", "train": "e", "stderr": "f"}
ODD_TABLE = pd.DataFrame({"a": [100, 200, 400], "b": [0.6, 0.7, 0.75], "c": "mine", "d": "task", "e": 0.9, "f": 0.01})
MODELS = "pow2 pow3 pow4 log2 exp2 exp3 exp4 lin2 vap3 mmf4 wbl4 expp3 expd3 ilog2 logpower3 last1"
OTHER_FIGURES = """fig7_1_rebuilt fig6_3_established sensitivity
higgs_curves poster_tables poster_starts poster_fit_vs_error
by_learner models weights difficulty ranking learned learned_vs own/fig6_3 examples/rFor/6/91/4096"""
FEATURES, LABELS = load_iris(return_X_y=True)


def assert_columns(table, name):
    """Later versions add columns only after these."""
    promised = COLUMNS[name].split(",")
    assert len(table) and list(table.columns[: len(promised)]) == promised


@pytest.mark.parametrize("name", QUESTIONS)
def test_questions_with_every_option(run, name):
    method = {"methods": ["last"]} if name == "backtest" else {"method": "last"}
    keywords = QUESTIONS[name] | ODD_NAMES | {"level": 0.8, "metric": "auc"}
    from_python = getattr(curvecast, name)(ODD_TABLE, **keywords, **method)
    assert_columns(from_python, name)

    ODD_TABLE.to_csv("odd.csv", index=False)
    options = [f"--{key.replace('_', '-')}={value}" for key, value in keywords.items()]
    command = [name, "odd.csv", *options, "--method=last", "--plot=plot.svg"]
    from_csv = pd.read_csv(io.StringIO(run(*command, "--format=csv").out))
    assert_columns(from_csv, name)
    assert_columns(pd.DataFrame(json.loads(run(*command, "--format=json").out)), name)
    numbers = from_python.select_dtypes("number")
    np.testing.assert_allclose(from_csv[numbers.columns], numbers, rtol=1e-5)
    assert Path("plot.svg").exists()


def test_measure_and_race_with_every_option(run, tmp_path):
    shared = {"learners": {"nb": GaussianNB(), "svm": SVC()}, "repeats": 2, "scoring": "accuracy", "time_limit": 60}
    shared |= {"cores": 1, "journal": tmp_path / "journal"}
    assert_columns(curvecast.measure(FEATURES, LABELS, sizes=[0.5, 1], **shared), "measure")
    assert_columns(curvecast.race(FEATURES, LABELS, risk=0.1, **shared), "race")

    load_iris(as_frame=True).frame.to_csv("iris.csv", index=False)
    options = "--label target --learner KNei --learner sklearn.naive_bayes.GaussianNB --repeats 2 --scoring accuracy"
    options = ["iris.csv", *shlex.split(options), "--time-limit=60", "--cores=1"]
    run("measure", *options, "--size=20", "--size=40", "--output=fits.csv", "--overwrite")
    assert_columns(pd.read_csv("fits.csv"), "measure")
    assert_columns(pd.read_csv(io.StringIO(run("race", *options, "--risk=0.1", "--format=csv").out)), "race")


def test_every_form_of_curves():
    sizes, scores = [100, 200], [0.6, 0.7]
    for given in (
        [sizes, scores],
        [dict(zip(sizes, scores, strict=True))],
        [pd.Series(scores, sizes)],
        [{"n": sizes, "score": scores}],
    ):
        assert curvecast.predict(*given, at=400, method="last")["prediction"].item() == pytest.approx(0.7)
    assert_columns(
        curvecast.predict(learning_curve(GaussianNB(), FEATURES, LABELS, shuffle=True, random_state=0), at=500),
        "predict",
    )


@pytest.mark.parametrize(
    ("name", "values", "goal"),
    [
        *((name, [0.6, 0.7, 0.8], 0.75) for name in ("accuracy", "auc", "f1", "score", "r2")),
        *((name, [0.4, 0.3, 0.2], 0.25) for name in ("error", "loss", "rmse", "mse", "mae")),
        *((name, [-4, -3, -2], -2.5) for name in ("neg_log_loss", "score")),
        ("accuracy", [60, 70, 80], 75),
        ("error_percent", [40, 30, 20], 25),
    ],
)
def test_names_of_metrics(name, values, goal):
    """The goal lies midway between the last two points, so a wrong direction gives another size."""
    answer = curvecast.needed({"n": [100, 200, 800], name: values}, goal=goal, method="last")
    assert answer["size"].item() == pytest.approx(400, abs=1)


def test_import_paths_and_method_names():
    contract = import_module("curvecast.methods.contract")
    assert {"Forecast", "Task", "compare_predictions"} <= set(vars(contract))
    assert (import_module("curvecast.advice.reproduce").WORKFLOW / "Snakefile").is_file()
    assert issubclass(curvecast.CurvecastWarning, UserWarning)
    with pytest.raises(curvecast.CurvecastError) as refusal:
        curvecast.predict([1, 2], [0.5, 0.6], at=4, method="?")
    listed = str(refusal.value).partition("Choose from: ")[2].strip(".").split(", ")
    assert {"learned", "last", "mds", "mmf", *MODELS.split()} <= set(listed)


def test_its_config_file_is_accepted():
    config = yaml.safe_load((STORED / "config.yaml").read_text())
    del config["bootstrap"]["higgs_draws"]  # the changelog's upgrade step
    config["methods"] = {
        "my-pow4": {"kind": "parametric", "model": "pow4", "optimiser": "newton", "start": "random", "clip": True},
        "wide-mds": {"kind": "mds", "k": 16, "exclude": "family"},
    }
    assert read_settings(config).methods["wide-mds"].k == 16


def test_every_target_can_be_planned(project):
    (project.folder / "curves.csv").write_text("n,auc\n1,0.5")
    numbers = ["4_1", "6_1", "6_2", "6_3", "6_4", "7_1", *(f"A_{number}" for number in range(1, 13))]
    names = [*(f"fig{number}" for number in numbers), *OTHER_FIGURES.split()]
    files = [
        *(f"results/{name}.{suffix}" for name in names for suffix in ("pdf", "png", "csv")),
        "results/claims.html",
        "results/measured/higgs/fits.parquet",
        "results/studies/thesis/scores.csv",
        "results/studies/thesis/extrapolations/MDS/SVCs/3/256.parquet",
        "results/studies/thesis/extrapolations/pow4-newton-random-plain/all/all/all.parquet",
        "results/studies/thesis-twins_excluded/extrapolations/MDS/all/all/all.parquet",
    ]
    groups = ["thesis", "figures", "poster", "follow_ups", "learned", "own", "package_data"]
    planned = project.planned(
        *files, *groups, "--set-resources", "network:gpu=1", "--config", "own={curves: curves.csv}"
    )
    assert set(files) <= planned


def test_a_file_that_measure_wrote_opens_whole():
    fits = pd.read_csv(STORED / "measured.csv").dropna(subset="test_accuracy")
    with pytest.warns(curvecast.CurvecastWarning, match="no score"):
        points = curvecast.read_curves(STORED / "measured.csv").to_table()
    expected = fits.groupby(["learner", "size"], as_index=False)[["test_accuracy", "train_accuracy"]].mean()
    assert points["learner"].tolist() == expected["learner"].tolist()
    np.testing.assert_allclose(points[["size", "score", "train_score"]], expected.iloc[:, 1:])


def test_a_higgs_journal_is_continued_with_no_fit_repeated(project):
    """Only under the version of scikit-learn that wrote it, as was promised."""
    shutil.copy(STORED / "higgs_rows.csv", project.folder / "rows.csv")
    journal = shutil.copytree(STORED / "higgs_journal", project.folder / "results/measured/higgs/journal")
    stored = sorted(journal.glob("*/*.jsonl"))
    seconds = pd.concat(pd.read_json(path, lines=True, precise_float=True) for path in stored)["seconds"]
    project.run("results/measured/higgs/fits.parquet", "--config", *JOURNAL_SETTINGS)
    fits = project.table("measured/higgs/fits.parquet")
    assert len(fits) == len(seconds) == 18
    reused = sorted(journal.glob("*/*.jsonl")) == stored and set(fits["seconds"].dropna()) == set(seconds.dropna())
    assert reused == (sklearn.__version__ == JOURNAL_SCIKIT_LEARN)
