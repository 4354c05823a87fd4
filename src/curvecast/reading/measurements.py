"""From a user's table to curves: a row for each measurement, checked, then averaged over repeats."""

import numpy as np
import pandas as pd

from curvecast.curves import CURVE_KEYS, POINT_KEYS, Curves
from curvecast.exceptions import CurvecastError
from curvecast.reading.columns import words_of
from curvecast.reading.labels import read_labels
from curvecast.reading.layout import Layout
from curvecast.reading.numbers import clean_text, decimal_mark, is_number, read_numbers
from curvecast.reading.plausibility import check_unused, infer_metric, note, refuse, without_failed_fits

MOST_POINTS = 10_000  # on one curve
MOST_CELLS = 20_000_000  # curves × the points of the longest
LARGEST_SHARE = 10  # sizes that include a fraction are shares if none is above this
SUMMARIES = r"(?i)(grand |sub)?(totals?|sum|mean|average|avg|median)( .*)?:?"


def to_curves(table: pd.DataFrame, layout: Layout) -> Curves:
    table = _without_notes(table, layout)
    sizes = read_numbers(table[layout.size], counts=True, decimal=decimal_mark(table[layout.series[0].score]))
    in_percent = sizes.percent | bool({"percent", "pct"} & set(words_of(layout.size)))
    labels = {
        role: read_labels(table[name]) if name else ""
        for role, name in (("dataset", layout.dataset), ("learner", layout.learner))
    }
    common = pd.DataFrame({"size": sizes.values / np.where(in_percent, 100, 1), **labels, "row": table.index})

    def column(name: str | None) -> pd.Series | float:
        return read_numbers(table[name]).values if name else np.nan

    parts = []
    for series in layout.series:
        scores = read_numbers(table[series.score])
        part = common.assign(
            score=scores.values, percent=scores.percent, train_score=column(series.train), stderr=column(series.stderr)
        )
        parts.append(part.assign(column=series.score, **({"learner": series.learner} if series.learner else {})))
    rows = pd.concat(parts, ignore_index=True)
    if len(layout.series) == 1:
        note(rows[rows["score"].isna()], "no score, so left out")
    rows = rows.dropna(subset="score")
    if rows.empty:
        raise CurvecastError(f"has no scores in column {layout.series[0].score!r}.")
    refuse(
        rows[~(rows["size"] > 0)].assign(column=layout.size),
        "a size must be a number above 0. Correct it, or delete the row",
    )

    metric = infer_metric(rows, layout.metric)
    rows = rows.assign(score=metric.from_user(rows["score"]), train_score=metric.from_user(rows["train_score"]))
    rows = without_failed_fits(rows.assign(stderr=rows["stderr"].abs() / abs(metric.factor)), metric)
    low, high = metric.range
    span = " to ".join(f"{end:g}" for end in sorted(metric.to_user(np.array([low, high])) + 0.0))
    refuse(
        rows[~rows["score"].between(low, high)],
        f"{metric.name} must lie within {span}. Correct it, or give another --metric, such as r2 or loss",
    )
    rows["train_score"] = rows["train_score"].where(rows["train_score"].between(low, high))
    check_unused(table, layout, rows)
    shares = bool(
        in_percent.any() or rows["size"].max() <= 1 or (rows["size"].min() < 1 and rows["size"].max() <= LARGEST_SHARE)
    )
    return Curves.from_table(_average_repeats(rows), metric, shares)


def _without_notes(table: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """A row of units under the header, and totals or footnotes under the data, are not measurements."""
    edge = table.loc[table.index[:1].union(table.index[-10:])]
    numeric = edge[[layout.size, *(series.score for series in layout.series)]].apply(is_number).any(axis=1)
    summary = edge.apply(lambda column: clean_text(column).str.fullmatch(SUMMARIES)).any(axis=1)
    if layout.learner:  # a learner may be called `mean`; a summary has one row
        summary &= edge[layout.learner].map(table[layout.learner].value_counts()).fillna(1) == 1
    notes = edge.index[~numeric | (summary & (edge.index >= table.index[-min(3, len(table))]))]
    note(pd.DataFrame({"row": notes}), "not a measurement, so left out")
    return table.drop(notes)


def _average_repeats(rows: pd.DataFrame) -> pd.DataFrame:
    # Sorted, so that sums do not depend on the order of the rows.
    groups = rows.sort_values(["score", "train_score"]).assign(variance=rows["stderr"] ** 2).groupby(POINT_KEYS)
    points, count = groups[["score", "train_score", "variance"]].mean(), groups.size()
    points["stderr"] = np.sqrt(points["variance"].fillna(groups["score"].var()) / count)
    points = points.reset_index()
    curves = points.groupby(CURVE_KEYS)
    lengths = curves.size()
    if lengths.max() > MOST_POINTS or lengths.max() * len(lengths) > MOST_CELLS:
        raise CurvecastError(
            f"has {len(lengths):,} curves of up to {lengths.max():,} sizes; the limits are {MOST_POINTS:,} sizes, and "
            f"{MOST_CELLS:,} for the two multiplied. Split the file, or thin out its longest curve."
        )
    return points
