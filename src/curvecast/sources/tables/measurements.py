"""From a user's table to curves: a row for each measurement, checked, then averaged over repeats."""

import warnings

import numpy as np
import pandas as pd

from curvecast.curves import Curves, Metric
from curvecast.errors import CurvecastError, CurvecastWarning
from curvecast.sources.splits import KEYS
from curvecast.sources.tables.columns import metric_named, words_of
from curvecast.sources.tables.layout import Layout
from curvecast.sources.tables.numbers import clean_text, decimal_mark, is_number, read_numbers

MOST_POINTS = 10_000  # on one curve
MOST_CELLS = 20_000_000  # curves × the points of the longest
LARGEST_SHARE = 10  # sizes that include a fraction are shares if none is above this
SUMMARIES = r"(?i)(grand |sub)?(totals?|sum|mean|average|avg|median)( .*)?:?"


def to_curves(table: pd.DataFrame, layout: Layout) -> Curves:
    table = _without_notes(table, layout)
    sizes = read_numbers(table[layout.size], counts=True, decimal=decimal_mark(table[layout.series[0].score]))
    in_percent = sizes.percent | bool({"percent", "pct"} & set(words_of(layout.size)))
    labels = {
        role: _labels(table[name]) if name else ""
        for role, name in (("dataset", layout.dataset), ("learner", layout.learner))
    }
    common = pd.DataFrame({"size": sizes.values / np.where(in_percent, 100, 1), **labels, "row": table.index})

    def column(name: str | None) -> pd.Series | float:
        return read_numbers(table[name]).values if name else np.nan

    parts = []
    for series in layout.series:
        scores = read_numbers(table[series.score])
        part = common.assign(
            score=scores.values,
            percent=scores.percent,
            train_score=column(series.train),
            stderr=column(series.stderr),
        )
        parts.append(
            part.assign(column=series.score, **({"learner": series.learner} if series.learner else {}))
        )
    rows = pd.concat(parts, ignore_index=True)
    if len(layout.series) == 1:
        _note(rows[rows["score"].isna()], "no score, so left out")
    rows = rows.dropna(subset="score")
    if rows.empty:
        raise CurvecastError(f"has no scores in column {layout.series[0].score!r}.")
    _refuse(
        rows[~(rows["size"] > 0)].assign(column=layout.size),
        "a size must be a number above 0. Correct it, or delete the row",
    )

    metric = _metric(rows, layout.metric)
    rows = rows.assign(
        score=metric.from_user(rows["score"]), train_score=metric.from_user(rows["train_score"])
    )
    rows = _without_failed_fits(rows.assign(stderr=rows["stderr"].abs() / abs(metric.factor)), metric)
    low, high = metric.range
    span = " to ".join(f"{end:g}" for end in sorted(metric.to_user(np.array([low, high])) + 0.0))
    _refuse(
        rows[~rows["score"].between(low, high)],
        f"{metric.name} must lie within {span}. Correct it, or give another --metric",
    )
    rows["train_score"] = rows["train_score"].where(rows["train_score"].between(low, high))
    _check_unused(table, layout, rows)
    shares = bool(
        in_percent.any()
        or rows["size"].max() <= 1
        or (rows["size"].min() < 1 and rows["size"].max() <= LARGEST_SHARE)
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
    _note(pd.DataFrame({"row": notes}), "not a measurement, so left out")
    return table.drop(notes)


def _labels(cells: pd.Series) -> pd.Series:
    """Names. Spellings that differ in letter case alone, or in a final full stop, are refused as likely slips."""
    labels = clean_text(cells)
    if (labels == "").any() and (labels != "").any():
        raise CurvecastError(
            f"row {(labels == '').idxmax()}, column {cells.name!r}: the name is missing. Fill it in on every row."
        )
    distinct = labels.drop_duplicates()
    alike = distinct[distinct.str.casefold().str.rstrip(".").duplicated(keep=False)]
    if len(alike):
        first = alike[alike.str.casefold().str.rstrip(".") == alike.iloc[0].casefold().rstrip(".")]
        raise CurvecastError(
            f"rows {first.index[0]} and {first.index[1]}, column {cells.name!r}: {first.iloc[0]!r} and {first.iloc[1]!r} are nearly the "
            "same name. Spell them alike, or clearly apart."
        )
    return labels


def _metric(rows: pd.DataFrame, name: str) -> Metric:
    scores, signed = rows["score"], rows["percent"]
    metric = metric_named(name, scores.min(), scores.max(), bool(signed.any()))
    if metric.bounded and abs(metric.factor) == 100:
        looks_like_a_fraction = (scores > 0) & (scores <= 1) & ~signed
        if signed.any():
            _refuse(
                rows[looks_like_a_fraction],
                "this has no percent sign, while others do. Write all scores alike",
            )
        elif metric == metric_named(name, 0, 1, False):  # the name itself says percent
            return metric
        elif looks_like_a_fraction.mean() > 0.5:
            _refuse(
                rows[scores > 1],
                "this is above 1, while most scores are fractions. Write all alike, or give --metric loss",
            )
        elif scores[looks_like_a_fraction].max() * 10 < scores[scores > 1].min():
            _refuse(
                rows[looks_like_a_fraction],
                "this looks like a fraction among percentages. Write all scores alike",
            )
    if name == "score" or words_of(name) in (["value"], ["performance"]):
        _check_direction(rows, metric)
    return metric


def _check_direction(rows: pd.DataFrame, metric: Metric) -> None:
    """With nothing to name the metric, higher is taken as better; curves that clearly fall say otherwise."""
    ends = rows[rows["score"] != 0].sort_values("size").groupby(KEYS[:2])["score"].agg(["first", "last"])
    if metric.bounded and (ends["last"] < 0.8 * ends["first"]).mean() > 0.5:
        raise CurvecastError(
            "has scores that fall with size, and no name that says what they are. Give --metric error, loss or accuracy."
        )


def _without_failed_fits(rows: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    """An exact 0 is a failed fit where the same curve does well at that size or a smaller one, or right after it."""
    zero = rows["score"] == metric.from_user(0.0)
    if not zero.any() or (metric.bounded and metric.factor < 0):  # an error rate of 0 is a perfect fit
        return rows
    ordered = rows.assign(zero=zero, other=rows["score"].mask(zero)).sort_values([*KEYS, "zero"])
    curves = ordered.groupby(KEYS[:2])["other"]
    before, after = curves.ffill(), curves.bfill()
    if metric.bounded:
        failed = ordered["zero"] & ((before > 0.2) | (before.isna() & (after > 0.5)))
    else:
        failed = ordered["zero"] & (after.notna() | (before < curves.transform("min") / 10))
    _note(ordered[failed], "a score of exactly 0 looks like a failed fit, so it is left out")
    return ordered[~failed]


def _check_unused(table: pd.DataFrame, layout: Layout, rows: pd.DataFrame) -> None:
    """Repeats are averaged, unless a column that was not recognised sorts them into whole curves."""
    repeated = rows.duplicated([*KEYS, "column"], keep=False)
    for name in layout.unused if repeated.any() else []:
        split = rows.assign(split=clean_text(table[name]).loc[rows["row"]].to_numpy())
        apart = split[repeated].groupby([*KEYS, "column"])["split"].nunique().max() > 1
        if apart and (split.groupby([*KEYS[:2], "split"])["size"].nunique() > 1).all():
            raise CurvecastError(
                f"has several scores at one size, and column {name!r} tells them apart. Name it with --learner or --dataset; "
                "if they are repeats, call it `run`."
            )


def _average_repeats(rows: pd.DataFrame) -> pd.DataFrame:
    # Sorted, so that sums do not depend on the order of the rows.
    groups = rows.sort_values(["score", "train_score"]).assign(variance=rows["stderr"] ** 2).groupby(KEYS)
    points, count = groups[["score", "train_score", "variance"]].mean(), groups.size()
    points["stderr"] = np.sqrt(points["variance"].fillna(groups["score"].var()) / count)
    points = points.reset_index()
    curves = points.groupby(KEYS[:2])
    lengths = curves.size()
    if lengths.max() > MOST_POINTS or lengths.max() * len(lengths) > MOST_CELLS:
        raise CurvecastError(
            f"has {len(lengths):,} curves of up to {lengths.max():,} sizes; the limits are {MOST_POINTS:,} sizes, and "
            f"{MOST_CELLS:,} for the two multiplied. Split the file, or thin out its longest curve."
        )
    return points


def _refuse(bad: pd.DataFrame, problem: str) -> None:
    if len(bad):
        raise CurvecastError(f"row {bad['row'].iloc[0]}, column {bad['column'].iloc[0]!r}: {problem}.")


def _note(rows: pd.DataFrame, remark: str) -> None:
    numbers = sorted(set(rows["row"]))
    if numbers:
        listed = ", ".join(map(str, numbers[:8])) + (
            f" and {len(numbers) - 8} more" if len(numbers) > 8 else ""
        )
        warnings.warn(f"row{'s' * (len(numbers) > 1)} {listed}: {remark}.", CurvecastWarning, stacklevel=2)
