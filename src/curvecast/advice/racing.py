"""The rules of a race, apart from where its scores come from: live fits, or LCDB's records."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from curvecast.advice.defaults import RISK
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.paths import possible_scores
from curvecast.advice.predict import forecast_table
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.measuring.means import to_curves
from curvecast.metrics import Metric

ROUNDS = (1 / 64, 1 / 16, 1 / 4, 1 / 2, 1)  # shares of the training rows
SMALLEST = 16
CLEARLY = 0.005  # of a bounded score; of a loss, four times this share of it
COLUMNS = ["learner", "result", "size", "score", "prediction", "lower", "upper", "chance", "seconds", "reason"]


def race_sizes(rows: int) -> list[int]:
    return [size for share in ROUNDS if (size := round(rows * share)) >= SMALLEST or share == 1]


def run_race(
    learners: Sequence[str],
    sizes: Sequence[int],
    observe: Callable[[list[str], int], pd.DataFrame],
    metric: Metric,
    forecaster: Forecaster,
    risk: float = RISK,
) -> pd.DataFrame:
    """`observe` gives the learners' means over splits at one size. Returns a row for each learner, the winner first."""
    running, seen = list(learners), []
    ended: dict[str, dict[str, object]] = {}
    for size in sizes:
        seen.append(observe(running, size))
        means = pd.concat(seen)
        scored = set(seen[-1].dropna(subset="test")["learner"]) & set(running)
        if len(seen) > 2 or size == sizes[-1]:  # some learners only reject the smallest samples
            ended |= {
                name: {"result": "failed", "size": size, "reason": f"No fit on {size:,} rows gave a score."}
                for name in running
                if name not in scored
            }
            running = [name for name in running if name in scored]
        if not running:
            raise CurvecastError(f"Every remaining learner failed on {size:,} rows.")
        if not scored or (len(seen) < 2 and size < sizes[-1]):
            continue
        standing = _standing(to_curves(means, metric), scored, sizes[-1], forecaster).assign(size=size)
        leader = standing.index[0]
        for name, row in standing.iloc[1:].iterrows():
            if row["chance"] < risk or size == sizes[-1]:
                ended[name] = {**row, "result": "dropped", "reason": _reason(row, standing.iloc[0], sizes[-1], metric)}
                running.remove(name)
        if running == [leader]:
            reason = "Best on all the rows." if size == sizes[-1] else "No other learner was likely to beat it."
            ended[leader] = {**standing.iloc[0], "result": "winner", "reason": reason}
            break
    table = pd.DataFrame(list(ended.values()), list(ended)).assign(seconds=means.groupby("learner")["seconds"].sum())
    return table[::-1].rename_axis("learner").reset_index().reindex(columns=COLUMNS)


def _standing(curves: Curves, running: set[str], full_size: int, forecaster: Forecaster) -> pd.DataFrame:
    """The running learners, best first. Those that have been dropped still inform the forecast."""
    size = np.array([float(full_size)])
    forecast, chosen = forecaster(curves, size), np.isin(curves.learner, list(running))
    scores = np.hstack(list(possible_scores(curves, forecast)))[chosen]
    order = np.argsort(-forecast.prediction[chosen, 0], kind="stable")
    leader = scores[order[0]]
    margin = CLEARLY if curves.metric.bounded else 4 * CLEARLY * np.abs(leader)
    chance = (scores > leader + margin).mean(axis=1)
    chance[order[0]] = np.nan
    table = forecast_table(curves, size, forecaster, forecast).assign(score=curves.metric.to_user(curves.last_scores))
    return table[chosen].assign(chance=chance).iloc[order].set_index("learner")


def _reason(row: pd.Series, leader: pd.Series, full_size: int, metric: Metric) -> str:
    def said(name: str) -> tuple[str, str]:
        return f"{metric.as_spoken(row[name]):.3g}", f"{leader.name}'s {metric.as_spoken(leader[name]):.3g}"

    if row["size"] == full_size:
        return "Scored {} on all the rows, against {}.".format(*said("score"))
    chance = f"{row['chance']:.0%}" if row["chance"] >= 0.01 else "under 1%"
    return "Heading for {} against {}; its chance of clearly beating that is {}.".format(*said("prediction"), chance)
