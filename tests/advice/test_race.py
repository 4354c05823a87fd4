"""Live races, and their picture."""

import numpy as np
import pandas as pd
import pytest
from learners import Counted
from matplotlib.figure import Figure
from sklearn.datasets import load_digits

import curvecast

X, Y = load_digits(return_X_y=True)


@pytest.fixture(scope="module")
def table():
    return curvecast.race(X, Y, learners=["QuaD", "KNei", "xTre", "Bern", "SVCr"])


def test_a_live_race(table):
    assert set(table["learner"][:2]) == {"KNei", "SVCr"} and table["result"].tolist().count("winner") == 1
    assert table["score"][0] >= table["score"][1] and table["lower"][0] < table["score"][0] < table["upper"][0]
    assert table.set_index("learner")["size"]["xTre"] < 1000
    assert "full rank" in table.set_index("learner")["reason"]["QuaD"]


def test_each_curve_is_drawn_to_where_it_was_dropped_also_once_stored(table, tmp_path):
    table.to_parquet(tmp_path / "race.parquet")
    axes = curvecast.plot_race(pd.read_parquet(tmp_path / "race.parquet"), ax=Figure().subplots())
    crosses = {(line.get_xdata()[0], line.get_ydata()[0]) for line in axes.lines if line.get_marker() == "x"}
    dropped = table[table["result"] == "dropped"]
    assert crosses == set(zip(dropped["size"], dropped["score"], strict=True))
    assert axes.get_legend().get_texts()[0].get_text() == f"{table['learner'][0]} (winner)"


def test_a_budget_stops_a_fit_that_would_outlast_it(tmp_path):
    """The two slow learners would take a minute for each fit on all the rows."""
    learners = {name: Counted(tmp_path / "log", slow_from=1000) for name in ("one", "other")}
    with pytest.warns(curvecast.CurvecastWarning, match="constant guess"):
        table = curvecast.race(X, Y, learners=learners, budget=8)
    assert table["result"].tolist() == ["winner", "dropped"] and (table["size"] < 1000).all()


def test_a_race_that_nobody_finishes_says_why():
    with pytest.raises(curvecast.CurvecastError, match=r"No learner gave a score. QuaD: .*full rank"):
        curvecast.race(X, Y, learners=["QuaD"])
    with pytest.raises(curvecast.CurvecastError, match="No fit ended within the budget"):
        curvecast.race(X, Y, learners=["KNei"], budget=1e-3)


def test_the_command_draws_the_race(run, tmp_path):
    np.savetxt("rows.csv", np.c_[X[:300, 20:24], Y[:300]], delimiter=",", header="a,b,c,d,digit", comments="")
    assert (
        "KNei wins"
        in run("race", "rows.csv", "--label=digit", "--learner=KNei", "--learner=Bern", "--plot=race.svg").out
    )
    assert "KNei (winner)" in (tmp_path / "race.svg").read_text()
