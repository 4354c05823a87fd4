"""The poster's four findings. They are judged on all of LCDB, since its five datasets are too few to resample."""

from itertools import pairwise

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.methods.models import MODELS
from curvecast.study.grid.bootstrap import family_resamples, interval, ratio, scalar_interval
from curvecast.study.grid.verdicts import Part, judge, least, over
from curvecast.study.poster.tables import CLOSE

CLEARLY = 1.01  # a fit is better than another if its squared error is this many times smaller
SEGMENT = ["family", "dataset", "learner", "segment", "bucket"]
TIMES_BETTER = (CLEARLY, 1.1, 1.5, 2, 4, 10, np.inf)


class FamilyMeans:
    """Means over some rows of a table of fits, for each resample of all its families."""

    def __init__(self, fits: pd.DataFrame, draws: int) -> None:
        self.families = pd.Index(fits["family"].unique())
        self.resamples = family_resamples(self.families.to_numpy(), draws)

    def __call__(self, rows: pd.DataFrame, values: pd.Series) -> Array:
        totals = values.astype(float).groupby(rows["family"]).agg(["sum", "count"]).reindex(self.families, fill_value=0)
        return ratio(totals["sum"].to_numpy(), totals["count"].to_numpy(), self.resamples)


def paired_starts(fits: pd.DataFrame) -> pd.DataFrame:
    """A row for each segment and model, with plain Levenberg–Marquardt fits from both starts side by side.

    `lead` is 1 where K-means fits clearly better, -1 where random starts do; a failed fit loses.
    """
    rows = fits.query("optimiser == 'lm' and objective == 'plain'").set_index(["model", *SEGMENT])
    kmeans, random = (rows.loc[rows["start"] == start, ["fit_error", "error"]] for start in ("kmeans", "random"))
    pairs = kmeans.join(random, lsuffix="_kmeans", rsuffix="_random").reset_index()
    first, second = (pairs[f"fit_error_{start}"].fillna(np.inf) + 1e-12 for start in ("kmeans", "random"))
    return pairs.assign(
        parameters=pairs["model"].map({name: len(model.bounds) for name, model in MODELS.items()}),
        lead=(CLEARLY * first < second).astype(int) - (CLEARLY * second < first).astype(int),
        loss_saved=pairs["fit_error_random"] - pairs["fit_error_kmeans"],
        times_better=np.maximum(first / second, second / first),
    )


def _clear_pairs(pairs: pd.DataFrame) -> pd.DataFrame:
    """Those in which both starts gave a fit, and one is clearly better. `reversed`: it extrapolates worse."""
    clear = pairs[(pairs["lead"] != 0) & pairs["loss_saved"].notna()]
    return clear.assign(reversed=clear["lead"] * (clear["error_kmeans"] - clear["error_random"]) > 0)


def starts_by_model(fits: pd.DataFrame, draws: int) -> pd.DataFrame:
    """For each model and start: the mean loss where both starts gave a fit, and the share of segments that it wins."""
    mean, rows = FamilyMeans(fits, draws), []
    for (parameters, model), pairs in paired_starts(fits).groupby(["parameters", "model"]):
        for start, lead in (("kmeans", 1), ("random", -1)):
            loss = pairs[f"fit_error_{start}"]
            measures = {"mean_loss": loss.where(pairs["loss_saved"].notna()), "wins": pairs["lead"] == lead}
            labels = {"model": model, "parameters": parameters, "start": start, "failed": loss.isna().sum()}
            rows += [{**labels, "measure": name, **scalar_interval(mean(pairs, v))} for name, v in measures.items()]
    return pd.DataFrame(rows)


def fit_against_error(fits: pd.DataFrame, draws: int) -> pd.DataFrame:
    """How often the better of two fits to one segment extrapolates worse, by how much better it fits."""
    mean, clear, rows = FamilyMeans(fits, draws), _clear_pairs(paired_starts(fits)), []
    for models, pairs in {"pow4": clear[clear["model"] == "pow4"], "all": clear}.items():
        for low, high in pairwise(TIMES_BETTER):
            band = pairs[pairs["times_better"].between(low, high, inclusive="right")]
            share = scalar_interval(mean(band, band["reversed"]))
            rows.append({"models": models, "from": low, "to": high, **share, "segments": len(band)})
    return pd.DataFrame(rows).dropna()


def findings(fits: pd.DataFrame, draws: int) -> pd.DataFrame:
    mean, pairs = FamilyMeans(fits, draws), paired_starts(fits)
    kmeans = fits[fits["start"] == "kmeans"].assign(close=lambda rows: (rows["error"] < CLOSE).astype(int))
    clear = _clear_pairs(pairs[pairs["model"] == "pow4"])
    better_fit = Part(
        "A better fit is not always a better extrapolation",
        "Where the two starts fit pow4 differently: share in which the better fit extrapolates worse",
        interval(mean(clear, clear["reversed"])),
        over(0.05),
    )
    parts = {1: _starts(pairs, mean), 2: _penalty(kmeans, mean), 3: _pow4_against_log2(kmeans, mean), 4: [better_fit]}
    return pd.DataFrame(judge(parts))


def _starts(pairs: pd.DataFrame, mean: FamilyMeans) -> list[Part]:
    """Each model counts alike, whatever the size of its losses."""
    saved, leads = {}, {}
    for model, rows in pairs[pairs["parameters"] >= 3].groupby("model"):
        both = rows.dropna(subset="loss_saved")
        saved[model] = mean(both, both["loss_saved"]) / mean(both, both["fit_error_random"])
        leads[model] = mean(rows, rows["lead"])

    def part(statement: str, measure: str, by_model: dict[str, Array]) -> Part:
        ends = {model: interval(values) for model, values in by_model.items()}
        ahead = ", ".join(model for model, end in ends.items() if end.lower > 0) or "none"
        behind = ", ".join(model for model, end in ends.items() if end.upper < 0) or "none"
        return Part(
            statement,
            f"{measure}; mean over the {len(ends)} models with three parameters or more",
            interval(np.mean(list(by_model.values()), axis=0)),
            over(0),
            f"K-means is clearly ahead for {ahead}, and clearly behind for {behind}.",
        )

    return [
        part(
            "K-means starts fit complicated models to a lower mean loss",
            "Share of the random starts' mean squared error that K-means starts save",
            saved,
        ),
        part(
            "K-means starts fit complicated models better more often",
            "Share of segments that K-means fits better by 1%, minus the share that it fits worse",
            leads,
        ),
    ]


def _penalty(kmeans: pd.DataFrame, mean: FamilyMeans) -> list[Part]:
    parts = []
    for model in ("log2", "pow4"):
        rows = kmeans[(kmeans["model"] == model) & (kmeans["optimiser"] == "lm")]
        close = rows.pivot(index=SEGMENT, columns="objective", values="close").reset_index()
        gain = interval(mean(close, close["penalised"] - close["plain"]))
        statement = f"The penalty improves {model}'s extrapolations"
        parts.append(Part(statement, f"Gain in the share that miss by under {CLOSE}", gain, over(0)))
    return parts


def _pow4_against_log2(kmeans: pd.DataFrame, mean: FamilyMeans) -> list[Part]:
    rows = kmeans[kmeans["model"].isin(["log2", "pow4"])]
    close = rows.pivot(index=[*SEGMENT, "optimiser", "objective"], columns="model", values="close").reset_index()
    leads = [mean(cell, cell["pow4"] - cell["log2"]) for _, cell in close.groupby(["optimiser", "objective", "bucket"])]
    measure = "Its lead in that share; the worst cell of the table, each with its own interval"
    return [Part("pow4 always beats log2", measure, least(interval(np.column_stack(leads))), over(0))]
