"""`plan` and `needed --assurance`, replayed on the other fields' curves with networks that have not met them.

Prices and goals come from the seen parts alone. Their unit is the usual gain of the last doubling seen, over a source's
curves of one metric (for a loss, as a share of it). Doubling the data costs each of PRICES times that.
"""

import numpy as np
import pandas as pd

from benchmarks.timing import built
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.inputs import Prices
from curvecast.advice.needed import sizes_needed
from curvecast.advice.plan import purchases
from curvecast.methods.contract import Forecast
from curvecast.methods.table import METHODS
from curvecast.study.fields.cases import cases
from curvecast.study.fields.forecasts import method_for
from curvecast.study.sources.fields.catalogue import SOURCES
from curvecast.study.sources.fields.tables import curves_of
from tools.pages import markdown

PRICES, GOALS = (1 / 8, 1 / 4, 1 / 2, 1, 2), (0.5, 1, 2)
MOST_CASES = 60  # of one source and metric, evenly chosen
POWER_LAWS = {"a power law": "exponential", "a power law, points weighted by rank²": "quadratic"}


def once(method):
    """Every price asks for the same forecast."""
    known = {}

    def remembered(task):
        if (key := task.targets.tobytes()) not in known:
            known[key] = method(task)
        return known[key]

    return remembered


def median_of(method):
    return lambda task: Forecast(method(task).prediction, np.empty(0))


def with_units(runs):
    """Each case's seen curves, the same curves whole, and the unit of its prices."""
    whole, cuts = curves_of(runs), [cut.seen for cut, _ in cases(runs, "full")]

    def level(seen):
        return 1 if whole.metric.bounded else np.median(np.abs(seen.last_scores))

    def last_gain(seen):
        half = np.maximum(seen.last_sizes / 2, seen.sizes[:, 0])[:, None]
        return np.abs(seen.last_scores - seen.scores_at(half, interpolate=True)[:, 0]) / level(seen)

    usual = np.median(np.concatenate([last_gain(seen) for seen in cuts]))
    for place in np.unique(np.linspace(0, len(cuts) - 1, MOST_CASES).astype(int)):
        seen = cuts[place]
        yield (
            seen,
            whole[(whole.dataset == seen.dataset[0]) & np.isin(whole.learner, seen.learner)],
            usual * level(seen),
        )


def bought(seen, whole, unit, learned):
    """A row for each strategy, price and curve."""
    now, largest = seen.last_sizes, whole.last_sizes
    methods = {"`plan`": learned, "`plan` on its median alone": median_of(learned)}
    methods |= {name: once(METHODS["pow3"].but(weights=weights).build()) for name, weights in POWER_LAWS.items()}
    for price in PRICES:
        prices = Prices(price / np.median(now), 1, unit * abs(whole.metric.factor))

        def net(sizes, prices=prices):
            gain = whole.scores_at(np.minimum(sizes, largest[:, None]), interpolate=True) - seen.last_scores[:, None]
            return gain / unit - prices.cost * (sizes - now[:, None])

        hindsight = np.nanmax(net(np.maximum(whole.sizes, now[:, None])), axis=1)
        plans = {name: purchases(seen, prices, largest, Forecaster(method)) for name, method in methods.items()}
        plans |= {
            "never buy": pd.DataFrame({"size": now}),
            "always double": pd.DataFrame({"size": np.minimum(2 * now, largest)}),
        }
        for name, plan in plans.items():
            earned = net(plan[["size"]].to_numpy())[:, 0]
            yield pd.DataFrame(
                {
                    "strategy": name,
                    "lost": hindsight - earned,
                    "paid": earned > 0,
                    "chance": plan.get("probability_pays"),
                }
            )


def assured(seen, whole, unit, learned):
    """A row for each goal that is given a size at 80% assurance, beyond those seen."""
    for goal in (seen.last_scores + gain * unit for gain in GOALS):
        size = sizes_needed(seen, goal, whole.last_sizes, Forecaster(learned), 0.8)[["size"]].to_numpy()
        reached = whole.scores_at(np.minimum(size, whole.last_sizes[:, None]), interpolate=True)[:, 0] >= goal
        yield pd.DataFrame({"reached": reached})[size[:, 0] > seen.last_sizes]


def replayed():
    plans, goals = [], []
    for source, about in SOURCES.items():
        runs, *trained = built(f"results/fields/{source}.parquet", f"results/training/networks/fold{about.fold}.json")
        for _, of_metric in pd.read_parquet(runs).groupby("metric"):
            for case in with_units(of_metric):
                learned = once(method_for(source, METHODS["learned"], trained))
                plans.append(pd.concat(bought(*case, learned)).assign(source=source))
                goals.append(pd.concat(assured(*case, learned)).assign(source=source))
    return pd.concat(plans), pd.concat(goals)


def share(rows, column):
    by_source = rows.groupby("source")[column].agg(["mean", "size"]).query("size >= 20")["mean"]
    return (
        f"{len(rows):,}",
        f"{rows[column].mean():.0%}",
        f"{by_source.mean():.0%} ({by_source.min():.0%} to {by_source.max():.0%})",
    )


def run():
    plans, goals = replayed()
    lost = plans.pivot_table("lost", "source", "strategy", sort=False)
    ratios = lost.div(lost["a power law"], axis=0)
    losses = [
        (
            name,
            f"{np.exp(np.log(ratio).mean()):.2f}",
            f"{ratio.min():.2f} to {ratio.max():.2f}",
            f"{lost[name].mean():.2f}",
        )
        for name, ratio in ratios.items()
    ]
    ours = plans[plans["strategy"] == "`plan`"].astype({"chance": float})
    promises = [
        (
            f"purchases given {low} to {high}% to pay",
            *share(ours[ours["chance"].between(low / 100, high / 100, "right")], "paid"),
        )
        for low, high in ((50, 70), (70, 90), (90, 100))
    ]
    promises.append(("sizes at 80% assurance", *share(goals, "reached")))
    header = ["strategy", "loss against hindsight ÷ a power law's", "range over sources", "loss, in usual gains"]
    return (
        f"{markdown(header, losses)}\n\n{markdown(['promise', 'cases', 'kept', 'mean over sources (range)'], promises)}"
    )
