"""Races, on known curves and live."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits

import curvecast
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.racing import run_race
from curvecast.metrics import ACCURACY

X, Y = load_digits(return_X_y=True)


def test_a_race_drops_the_hopeless_and_waits_for_a_late_bloomer():
    curves = {
        "early": lambda n: 0.8 - 0.3 * n**-0.5,
        "late": lambda n: 0.95 - 3.5 * n**-0.45,
        "poor": lambda n: 0.5,
        "broken": lambda n: np.nan,
    }
    asked = []

    def observe(running, size):
        asked.extend((name, size) for name in running)
        scores = [curves[name](size) for name in running]
        return pd.DataFrame(
            {
                "dataset": "",
                "learner": running,
                "size": size,
                "test": scores,
                "train": np.nan,
                "test_stderr": np.nan,
                "seconds": 1.0,
            }
        )

    table = run_race(list(curves), [200, 400, 800, 1600, 3200, 6400], observe, ACCURACY, Forecaster()).set_index(
        "learner"
    )
    assert table["result"].to_dict() == {"late": "winner", "early": "dropped", "poor": "dropped", "broken": "failed"}
    assert ("poor", 1600) not in asked and "chance" in table["reason"]["poor"]
    assert table["seconds"].sum() == len(asked)


def test_a_live_race():
    table = curvecast.race(X, Y, learners=["QuaD", "KNei", "xTre", "Bern"], repeats=2)
    assert table.iloc[0][["learner", "result"]].tolist() == ["KNei", "winner"]
    assert table.set_index("learner")["size"]["xTre"] < 1000
    assert "full rank" in table.set_index("learner")["reason"]["QuaD"]
