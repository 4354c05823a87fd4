"""Other packages' learners, unruly ones, whole procedures, and other machines."""

import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future
from pathlib import Path

import numpy as np
import pandas as pd
import polars
import pytest
from catboost import CatBoostClassifier, CatBoostRegressor
from distributed import Client
from lightgbm import LGBMClassifier
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from xgboost import XGBClassifier

import curvecast
from curvecast.measuring.procedures import Command, Procedure

WINE = load_wine(as_frame=True).frame
X, Y = WINE.drop(columns="target"), WINE["target"]
CURVECAST = Path(sys.executable).with_name("curvecast")
UNRULY = """
import os, sys
from sklearn.naive_bayes import GaussianNB

class Unruly(GaussianNB):
    def fit(self, features, labels):
        print("epoch 1"), os.write(1, b"epoch 2")
        {20: os.abort, 30: sys.exit}.get(len(labels), int)()
        return super().fit(features, labels)
"""


@pytest.mark.parametrize("labels", [Y.map({0: "yes", 1: "no", 2: "maybe"}), Y == 1], ids=["words", "booleans"])
def test_boosters_on_polars_after_openmp_has_run_here(labels, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LGBMClassifier(n_jobs=2, verbose=-1).fit(X.to_numpy(), Y)
    learners = [LGBMClassifier(n_estimators=30), XGBClassifier(n_estimators=30), CatBoostClassifier(iterations=30)]
    rows = polars.from_pandas(X.add_suffix(" [mg]").assign(kind=labels))
    fits = curvecast.measure(rows, "kind", learners=learners, sizes=[120], repeats=2, time_limit=60)
    assert (fits["test_accuracy"] > 0.85).all() and not list(tmp_path.iterdir())


def test_boosters_that_are_told_of_columns_and_labels():
    rows = pd.DataFrame({"dose": np.random.default_rng(0).normal(size=200), "site": list("abcd") * 50})
    labels = np.where(rows["dose"] > 0, "yes", "no")
    learners = {
        "plain": CatBoostClassifier(iterations=5, cat_features=["site"]),
        "always yes": CatBoostClassifier(iterations=5, cat_features=[1], class_weights={"yes": 1, "no": 1e-9}),
        "held flat": XGBClassifier(n_estimators=5, monotone_constraints={"dose": -1}, enable_categorical=True),
    }
    options = {"sizes": [100], "repeats": 1, "scoring": "balanced_accuracy"}
    fits = curvecast.measure(rows.astype({"site": "category"}), labels, learners=learners, **options)
    plain, *hobbled = fits["test_balanced_accuracy"]
    assert plain > 0.9 and hobbled == pytest.approx([0.5, 0.5], abs=0.2)


def test_a_constraint_alone_keeps_the_columns_names():
    rows = pd.DataFrame({"dose": np.random.default_rng(0).normal(size=200)})
    learner = XGBClassifier(n_estimators=5, monotone_constraints={"dose": 1})
    fits = curvecast.measure(rows, rows["dose"] > 0, learners=learner, sizes=[100], repeats=1)
    assert fits["test_accuracy"].item() > 0.9


def test_a_boosted_regressor():
    fits = curvecast.measure(WINE, "alcohol", learners=CatBoostRegressor(iterations=30), sizes=[120], repeats=1)
    assert -0.7 < fits["test_neg_root_mean_squared_error"].item() < 0


def test_a_search_around_a_pipeline_with_a_lambda_gets_the_dtypes_untouched():
    rows = WINE.assign(kind=Y.map(dict(enumerate("abc"))).astype("category"), ash=X["ash"].round().astype("Int8"))
    codes = FunctionTransformer(lambda table: np.c_[table["kind"].cat.codes] * (table["ash"].dtype == "Int8"))
    search = GridSearchCV(make_pipeline(codes, GaussianNB()), {"gaussiannb__var_smoothing": [1e-3, 1e-2]}, cv=2)
    assert curvecast.measure(rows, "target", learners=search, sizes=[60], repeats=1)["test_accuracy"].item() == 1


def test_a_learner_of_this_folder_that_crashes_exits_and_prints_costs_only_those_fits(tmp_path):
    (tmp_path / "mine.py").write_text(UNRULY)
    WINE.to_csv(tmp_path / "wine.csv", index=False)
    options = "measure wine.csv --label target --learner mine.Unruly --size 20 --size 30 --size 40 --repeats 1"
    ended = subprocess.run([CURVECAST, *options.split()], cwd=tmp_path, capture_output=True, text=True, check=True)
    fits = pd.read_csv(tmp_path / "wine-curves.csv")
    assert "epoch" not in ended.stdout + ended.stderr and fits["test_accuracy"].notna().tolist() == [False, False, True]
    assert "ended its process" in fits["failure"][0] and "SystemExit" in fits["failure"][1]


def test_an_edited_function_is_run_again(tmp_path):
    def measured(helper):
        scope = {"log": tmp_path / "log"}
        exec(f"def helper(size): return {helper}", scope)
        exec("def train(size, seed): log.write_text(log.read_text() + 'x'); return helper(size) + seed / 100", scope)
        scope["log"].write_text("")
        fits = curvecast.measure(scope["train"], sizes=[10, 20], repeats=2, scoring="wer", journal=tmp_path)
        return fits["test_wer"].round(2).tolist(), len(scope["log"].read_text())

    assert measured("4 / size") == ([0.4, 0.41, 0.2, 0.21], 4)
    assert measured("4 / size") == ([0.4, 0.41, 0.2, 0.21], 0)
    assert measured("6 / size") == ([0.6, 0.61, 0.3, 0.31], 4)


def test_a_command_and_the_files_that_it_names(run):
    command, keys = f"{shlex.quote(sys.executable)} train.py {{size}} {{seed}} 2> log", set()
    for factor in (3, 4):
        Path("train.py").write_text(f"import sys; print('epoch 1'); print('wer:', {factor} / int(sys.argv[1]) ** 0.5)")
        keys.add(Procedure.of(Command(command), 0, "wer").key)
    run("measure", "--run", command, "--scoring", "wer", "--size", 100, "--size", 400, "--repeats", 1)
    assert len(keys) == 2 and Procedure.of(Command(command), 0, "wer").key in keys
    assert pd.read_csv("run-curves.csv")["test_wer"].tolist() == [0.4, 0.2]
    assert "WER (lower is better)" in run("predict", "run-curves.csv", "--at", 900).out


def test_a_slow_command_is_ended_with_its_children(run):
    command = "test {size} = 1 || (sleep 2; touch late); echo 0.5"
    run("measure", "--run", command, "--size", 1, "--size", 2, "--repeats", 1, "--time-limit", 1)
    time.sleep(2)
    assert "timed out" in pd.read_csv("run-curves.csv")["failure"][1] and not Path("late").exists()


def test_two_runs_to_one_output_lose_nothing(tmp_path):
    def start(mine, other):
        command = f"touch {mine}.up; until test -e {other}.up; do sleep 0.1; done; echo 0.{{size}}"
        options = ["--run", command, "--size", mine, "--repeats", "1", "--time-limit", "60"]
        return subprocess.Popen([CURVECAST, "measure", *options], cwd=tmp_path)

    assert [process.wait() for process in (start("5", "7"), start("7", "5"))] == [0, 0]
    assert sorted(pd.read_csv(path)["test_score"].item() for path in tmp_path.glob("*.csv")) == [0.5, 0.7]


def test_fits_that_an_executor_cancels_are_not_blamed_on_the_learner():
    class Closing(Executor):
        def submit(self, *_):
            (future := Future()).cancel()
            future.set_running_or_notify_cancel()
            return future

    with pytest.raises(curvecast.CurvecastError, match="executor has broken"):
        curvecast.measure(X, Y, learners=GaussianNB(), sizes=[20], executor=Closing())


def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    def die_once(features):
        if len(features) == 40 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return features

    options = {"learners": make_pipeline(FunctionTransformer(die_once), GaussianNB()), "sizes": [20, 40, 80]}
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as client:
        remote = curvecast.measure(X, Y, executor=client.get_executor(), **options)
    assert (tmp_path / "killed").exists() and remote["failure"].isna().all()
    pd.testing.assert_frame_equal(
        *(fits.drop(columns="seconds") for fits in (remote, curvecast.measure(X, Y, **options)))
    )
