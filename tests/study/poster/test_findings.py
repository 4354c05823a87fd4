"""The poster's findings, on fits made to keep them and to break them."""

import numpy as np
import pandas as pd
import pytest

from curvecast.study.poster.findings import findings, fit_against_error, starts_by_model


def fits(true):
    """If `true`: K-means fits four times better and extrapolates worse, the penalty helps, and pow4 beats log2."""
    axes = {
        "dataset": range(30),
        "bucket": ["0.1-0.2", "0.2-0.4"],
        "model": ["log2", "pow3", "pow4"],
        "optimiser": ["lm"],
        "objective": ["plain", "penalised"],
        "start": ["kmeans", "random"],
    }
    rows = pd.MultiIndex.from_product(list(axes.values()), names=list(axes)).to_frame(index=False)
    sign = 1 if true else -1
    error = 0.04 + rows["dataset"] / 250 + 0.001 * (rows["start"] == "kmeans")
    error += sign * (0.03 * (rows["objective"] == "plain") + 0.03 * (rows["model"] == "log2") - 0.03)
    fit_error = np.where(rows["start"] == "kmeans", 4.0**-sign, 1) / 1000
    return rows.assign(family=rows["dataset"], learner="a", segment=rows["bucket"], fit_error=fit_error, error=error)


@pytest.mark.parametrize(("true", "verdict"), [(True, "holds"), (False, "fails")])
def test_findings_both_ways(true, verdict):
    table = findings(fits(true), draws=200)
    assert table["verdict"].tolist() == [verdict] * 6
    assert table["value"].between(table["lower"], table["upper"]).all()


def test_both_measures_of_the_starts_on_paper():
    rows = fits(True)
    rows.loc[(rows["dataset"] < 3) & (rows["start"] == "kmeans"), "fit_error"] = np.nan  # failed fits lose
    value = starts_by_model(rows, draws=20).set_index(["model", "measure", "start"])["value"]["pow3"]
    assert value.to_dict() == pytest.approx(
        {
            ("mean_loss", "kmeans"): 0.00025,
            ("mean_loss", "random"): 0.001,
            ("wins", "kmeans"): 0.9,
            ("wins", "random"): 0.1,
        }
    )
    assert set(fit_against_error(rows, draws=20)["value"]) == {1}
