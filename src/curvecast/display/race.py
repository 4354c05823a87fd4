"""The picture of a race."""

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from sklearn.base import BaseEstimator

from curvecast.display.labels import LONGEST_NAME, add_legend, label_axes, shortened
from curvecast.display.style import GREY, MARKERS, PALETTE
from curvecast.exceptions import CurvecastError
from curvecast.metrics import Metric

NAMED = 5


def plot_race(race: pd.DataFrame | BaseEstimator, *, ax: Axes | None = None) -> Axes:
    """Draw each candidate's curve, up to a cross where it was dropped. The best five are named.

    Parameters
    ----------
    race : DataFrame or LearningCurveSearchCV
        What `race` returned, or a fitted search.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new figure of pyplot's.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from curvecast import plot_race, race
    >>> plot_race(race(*load_digits(return_X_y=True), learners=["KNei", "xTre"])).get_ylabel()
    'Accuracy'
    """
    table = getattr(race, "race_", race)
    if "samples" not in getattr(table, "attrs", {}):
        raise CurvecastError("plot_race takes the table that race returns, or a fitted LearningCurveSearchCV.")
    names = table["learner"] if race is table else _settings(race.cv_results_["params"])
    metric, keys = Metric(**table.attrs["metric"]), ["learner", "size"]
    points = pd.concat([pd.DataFrame(table.attrs["samples"], columns=[*keys, "score"]), table[[*keys, "score"]]])
    points = points.astype({"size": float, "score": float}).dropna().drop_duplicates(keys)
    curves = dict(list(points.groupby("learner")))
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    entries: list[tuple[Artist, str]] = []
    for place, row in enumerate(table[table["learner"].isin(curves)].itertuples()):
        sizes, scores = (
            curves[row.learner]["size"].to_numpy(),
            metric.as_spoken(curves[row.learner]["score"].to_numpy()),
        )
        look = {"color": PALETTE[place], "zorder": 9 - place} if place < NAMED else {"color": GREY, "alpha": 0.45}
        won = row.result == "winner"
        (line,) = ax.plot(sizes, scores, linewidth=2.4 if won else 1.4 if place < NAMED else 0.7, **look)
        ax.plot(sizes[-1], scores[-1], MARKERS[0] if won else "x", markersize=7 if won else 5, **look)
        if place < NAMED:
            ax.plot([sizes[-1], table.attrs["rows"]], [scores[-1], metric.as_spoken(row.prediction)], ":", **look)
            entries.append((line, shortened(names[row.Index], 2 * LONGEST_NAME) + (" (winner)" if won else "")))
        elif place == NAMED:
            entries.append((line, f"{len(curves) - NAMED} more"))
    entries.append((Line2D([], [], color=GREY, linestyle=":", marker="x"), "where it was dropped, and its forecast"))
    label_axes(ax, metric, "rows", table.attrs["rows"] / points["size"].min())
    _leave_out_wild_scores(ax, metric.as_spoken(points["score"]), metric.negated)
    add_legend(ax, entries, fontsize="small", loc="upper center", bbox_to_anchor=(0.5, -0.15))
    return ax


def _settings(candidates: list[dict[str, object]]) -> list[str]:
    """What tells each candidate from the others."""

    def shown(value: object) -> str:
        if hasattr(value, "fit"):
            return type(value).__name__
        return f"{value:.3g}" if isinstance(value, float) else str(value)

    texts = [[f"{name.split('__')[-1]}={shown(value)}" for name, value in one.items()] for one in candidates]
    shared = set.intersection(*map(set, texts))
    return [", ".join(text for text in one if text not in shared) for one in texts]


def _leave_out_wild_scores(axes: Axes, scores: pd.Series, lower_is_better: bool) -> None:
    """One fit that diverged would flatten all the others."""
    best, typical = scores.min() if lower_is_better else scores.max(), scores.median()
    reach = 4 * abs(best - typical)
    if reach and (scores - best).abs().max() > reach:
        axes.set_ylim(*((best - reach / 20, best + reach) if lower_is_better else (best - reach, best + reach / 20)))
