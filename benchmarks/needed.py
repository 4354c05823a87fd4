"""`needed`, backtested on LCDB with out-of-fold networks, beside a power-law fit."""

import numpy as np
import pandas as pd

from benchmarks.timing import built, out_of_fold_forecaster
from curvecast.advice.forecasting import HORIZON, Forecaster
from curvecast.advice.needed import first_crossing, sizes_needed
from curvecast.study.sources.lcdb import complete_curves, lcdb_curves
from tools.pages import markdown

SEGMENTS, GAINS = (64, 256, 1024, 4096), (0.01, 0.02, 0.05, 0.1)


def cases(curves, forecaster):
    """A goal is a fixed gain over the last score, so it is set without a look at what followed."""
    for segment in SEGMENTS:
        whole = curves[curves.last_sizes >= 4 * segment]
        seen = whole.up_to(segment)
        largest = np.minimum(whole.last_sizes, HORIZON * segment)
        later = np.where((whole.sizes >= segment) & (whole.sizes <= largest[:, None]), whole.scores, -1)
        for gain in GAINS:
            goal = seen.last_scores + gain
            answer = sizes_needed(seen, goal, largest, forecaster)
            yield answer.assign(truth=first_crossing(whole.sizes, later, goal), largest=largest)[goal < 1]


def run():
    curves = lcdb_curves(complete_curves(pd.read_parquet(*built("results/lcdb/accuracy/means.parquet"))))
    rows = []
    for name, forecaster in {"`learned`": out_of_fold_forecaster(), "a power law (`pow3`)": Forecaster("pow3")}.items():
        table = pd.concat(cases(curves, forecaster))
        reached, ends = table["truth"].notna(), table[["lower", "size", "upper", "truth"]].fillna(np.inf)
        covered = (ends["lower"] - 1 <= ends["truth"]) & (ends["truth"] <= ends["upper"])
        off = np.exp(np.abs(np.log((ends["size"] / ends["truth"])[reached])))
        coverage = [
            f"{share.mean():.1%}" if table["probability"].notna().any() else "" for share in (covered, covered[reached])
        ]
        open_ended = f"{table['upper'][table['size'].notna()].isna().mean():.0%}" if coverage[0] else ""
        rows.append(
            (
                name,
                *coverage,
                open_ended,
                f"{off.median():.2f} times",
                f"{(table['size'].notna() == reached).mean():.1%}",
            )
        )
    header = [
        f"method ({len(table):,} goals, {reached.mean():.0%} reached)",
        "90% interval holds",
        "where reached",
        "no upper end, where a size is given",
        "median miss, where reached",
        "right on whether it is reached",
    ]
    return markdown(header, rows)
