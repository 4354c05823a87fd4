"""`curvecast.plot`."""

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import curvecast

SIZES = [500, 1000, 2000, 4000]


def test_it_draws_points_bars_band_goal_and_size_on_the_given_axes():
    table = pd.DataFrame({"tokens": SIZES, "neg_root_mean_squared_error": [-9.1, -7.4, -6.2, -5.5], "stderr": 0.2})
    style, axes = dict(mpl.rcParams), Figure().subplots()
    assert curvecast.plot(table, goal=5, at=30_000, ax=axes) is axes and dict(mpl.rcParams) == style
    assert (axes.get_ylabel(), axes.get_xlabel()) == ("RMSE", "Training data, in tokens")
    lines = [line.get_xydata().tolist() for line in axes.lines]
    size, end = curvecast.needed(table, goal=5)["size"].item(), curvecast.predict(table, at=30_000).iloc[0]
    assert [[500, 9.1], [1000, 7.4], [2000, 6.2], [4000, 5.5]] in lines and [[0, 5], [1, 5]] in lines
    assert [line[0] for line in lines if len(line) == 1] == [pytest.approx([size, 5], rel=1e-3)]
    band, bars = axes.collections
    at_the_end = [y for x, y in band.get_paths()[0].vertices if x == pytest.approx(30_000)]
    assert [min(at_the_end), max(at_the_end)] == pytest.approx([-end["upper"], -end["lower"]])
    np.testing.assert_allclose(bars.get_segments()[0], [[500, 8.9], [500, 9.3]])
    assert [text.get_text() for text in axes.get_legend().get_texts()] == [f"needs {size:,.0f} tokens", "goal 5.00"]


def test_names_stay_text_and_many_curves_are_counted(tmp_path):
    names = ["$x^$ <b>", "_hidden", *(f"model {number}" for number in range(18))]
    table = pd.DataFrame(
        [(name, size, 0.9 - 5 / size**0.5) for name in names for size in SIZES], columns=["learner", "size", "auc"]
    )
    axes = curvecast.plot(table, ax=Figure().subplots())
    axes.figure.savefig(tmp_path / "plot.png")
    assert [text.get_text() for text in axes.get_legend().get_texts()][:2] == names[:2]
    assert axes.get_legend().get_title().get_text() == "The first 14 of 20 curves"
