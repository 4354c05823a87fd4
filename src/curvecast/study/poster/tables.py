"""The poster's tables and its four findings, from a row for each extrapolation."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast._helpers.files import read_table
from curvecast.study.command import study_function
from curvecast.study.grid.bootstrap import family_resamples, ratio
from curvecast.study.grid.verdicts import Part, judge, over
from curvecast.study.results import write_result

PUBLISHED = Path(__file__).with_name("published.csv")  # the numbers in the poster's own tables
CLOSE = 0.1  # the tables count extrapolations that miss by less
CLEARLY = 1.01  # a fit is better than another if its squared error is this many times smaller
CELL = ["model", "optimiser", "objective", "bucket"]
SEGMENT = ["family", "dataset", "learner", "segment"]
FIT_ERRORS = np.geomspace(1e-8, 1e-1, 15)


def write(function: str, options: dict[str, int], fits: list[Path], table: Path, csv: Path) -> None:
    """`function` is one of those below. It is given all the fits as one table, and the options."""
    write_result(study_function(function)(pd.concat(map(read_table, fits), ignore_index=True), **options), table, csv)


def tables(fits: pd.DataFrame) -> pd.DataFrame:
    rows = fits.assign(close=lambda rows: rows["error"] < CLOSE)
    table = rows.groupby([*CELL, "start", "scope"]).agg(
        share=("close", "mean"), segments=("close", "size"), failed=("failed", "sum")
    )
    published = pd.read_csv(PUBLISHED).assign(start="kmeans", scope="poster")
    table = (
        table.reset_index()
        .merge(published, how="left")
        .sort_values(["scope", "start"], ascending=[False, True], kind="stable")
    )
    return table[[*CELL, "share", "start", "scope", "published", "segments", "failed"]]


def fit_quality(fits: pd.DataFrame) -> pd.DataFrame:
    """The share of plain fits whose mean squared error is at most each of a range of values."""
    rows = fits.query("objective == 'plain'")
    shares = pd.DataFrame(
        rows["fit_error"].to_numpy()[:, None] <= FIT_ERRORS, columns=pd.Index(FIT_ERRORS, name="fit_error")
    )
    keys = [rows[key].reset_index(drop=True) for key in ("model", "optimiser", "start")]
    return shares.groupby(keys).mean().stack().rename("share").reset_index()


def fit_against_error(fits: pd.DataFrame) -> pd.DataFrame:
    """Quartiles of the extrapolation error, for each tenth of the fits by their quality."""
    rows = fits.query("optimiser == 'lm' and start == 'kmeans' and not failed")
    tenth = np.ceil(10 * rows.groupby(["model", "objective"])["fit_error"].rank(pct=True)).astype(int).rename("tenth")
    groups = rows.groupby(["model", "objective", tenth])
    quartiles = (
        groups["error"]
        .quantile([0.25, 0.5, 0.75])
        .unstack()
        .set_axis(["lower_quartile", "median", "upper_quartile"], axis=1)
    )
    return quartiles.assign(fit_error=groups["fit_error"].median()).reset_index()


def findings(fits: pd.DataFrame, draws: int) -> pd.DataFrame:
    """Judged on all of LCDB, since the poster's five datasets are too few to resample."""
    wide = fits.set_index([*SEGMENT, "bucket", "model", "optimiser", "objective", "start"])[["fit_error", "error"]]
    wide = wide.fillna(np.inf).unstack(["model", "optimiser", "objective", "start"]).sort_index(axis=1)
    family, names = pd.factorize(wide.index.get_level_values("family"))
    resamples, bucket = family_resamples(np.asarray(names), draws), wide.index.get_level_values("bucket")
    close = (wide["error"] < CLOSE).astype(int)

    def share(values: pd.Series, among: Array | float = 1.0) -> Array:
        counted = np.ones(len(family)) * among
        return ratio(np.bincount(family, values * counted), np.bincount(family, counted), resamples)

    def kmeans_lead(measure: str, model: str, factor: float = CLEARLY) -> pd.Series:
        kmeans, random = (wide[measure, model, "lm", "plain", start] for start in ("kmeans", "random"))
        return (factor * kmeans + 1e-12 < random).astype(int) - (factor * random + 1e-12 < kmeans)

    lead = {model: kmeans_lead("fit_error", model) for model in ("log2", "pow4")}
    wins = "Share of segments that K-means fits better by 1%, minus the share that it fits worse"
    pow4_lead = [
        share(close["pow4", *way, "kmeans"] - close["log2", *way, "kmeans"], bucket == name)
        for way in product(("lm", "newton"), ("plain", "penalised"))
        for name in bucket.unique()
    ]
    reversed_lead = share(lead["pow4"] * kmeans_lead("error", "pow4", 1.0) < 0, lead["pow4"].to_numpy() != 0)
    starts = [
        Part(f"K-means starts fit {model} better than random ones", wins, share(lead[model]), over(0)) for model in lead
    ]
    parts = {
        1: [
            *starts,
            Part(
                "They help pow4 more than log2",
                "The difference of those two",
                share(lead["pow4"] - lead["log2"]),
                over(0),
            ),
        ],
        2: [
            Part(
                f"The penalty improves {model}'s extrapolations",
                "Gain in the share that miss by under 0.1",
                share(close[model, "lm", "penalised", "kmeans"] - close[model, "lm", "plain", "kmeans"]),
                over(0),
            )
            for model in lead
        ],
        3: [
            Part(
                "pow4 always beats log2",
                "Its lead in that share, in the table's cell where it is least",
                np.min(pow4_lead, axis=0),
                over(0),
            )
        ],
        4: [
            Part(
                "A better fit is not always a better extrapolation",
                "Where the two starts fit pow4 differently: share in which the better fit extrapolates worse",
                reversed_lead,
                over(0.05),
            )
        ],
    }
    return pd.DataFrame(judge(parts))
