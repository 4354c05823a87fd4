"""Do the measurements make sense together? Each comes with its `row` and `column`, to say where it does not."""

import warnings

import pandas as pd

from curvecast.curves import CURVE_KEYS, POINT_KEYS
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.metrics import Metric
from curvecast.reading.columns import metric_named, words_of
from curvecast.reading.layout import Layout
from curvecast.reading.numbers import clean_text


def infer_metric(rows: pd.DataFrame, name: str) -> Metric:
    scores, signed = rows["score"], rows["percent"]
    metric = metric_named(name, scores.min(), scores.max(), bool(signed.any()))
    if metric.bounded and abs(metric.factor) == 100:
        looks_like_a_fraction = (scores > 0) & (scores <= 1) & ~signed
        if signed.any():
            refuse(rows[looks_like_a_fraction], "this has no percent sign, while others do. Write all scores alike")
        elif metric == metric_named(name, 0, 1, False):  # the name itself says percent
            return metric
        elif looks_like_a_fraction.mean() > 0.5:
            refuse(
                rows[scores > 1],
                "this is above 1, while most scores are fractions. Write all alike, or give --metric loss",
            )
        elif scores[looks_like_a_fraction].max() * 10 < scores[scores > 1].min():
            refuse(rows[looks_like_a_fraction], "this looks like a fraction among percentages. Write all scores alike")
    if name == "score" or words_of(name) in (["value"], ["performance"]):
        _check_direction(rows, metric)
    return metric


def _check_direction(rows: pd.DataFrame, metric: Metric) -> None:
    """With nothing to name the metric, higher is taken as better; curves that clearly fall say otherwise."""
    ends = rows[rows["score"] != 0].sort_values("size").groupby(CURVE_KEYS)["score"].agg(["first", "last"])
    if metric.bounded and (ends["last"] < 0.8 * ends["first"]).mean() > 0.5:
        raise CurvecastError(
            "has scores that fall with size, and no name that says what they are. "
            "Give --metric error, loss or accuracy."
        )


def without_failed_fits(rows: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    """An exact 0 is a failed fit where the same curve does well at that size or a smaller one, or right after it."""
    zero = rows["score"] == metric.from_user(0.0)
    if not zero.any() or (metric.bounded and metric.factor < 0):  # an error rate of 0 is a perfect fit
        return rows
    ordered = rows.assign(zero=zero, other=rows["score"].mask(zero)).sort_values([*POINT_KEYS, "zero"])
    curves = ordered.groupby(CURVE_KEYS)["other"]
    before, after = curves.ffill(), curves.bfill()
    if metric.bounded:
        failed = ordered["zero"] & ((before > 0.2) | (before.isna() & (after > 0.5)))
    else:
        failed = ordered["zero"] & (after.notna() | (before < curves.transform("min") / 10))
    note(ordered[failed], "a score of exactly 0 looks like a failed fit, so it is left out")
    return ordered[~failed]


def check_unused(table: pd.DataFrame, layout: Layout, rows: pd.DataFrame) -> None:
    """Repeats are averaged, unless a column that was not recognised sorts them into whole curves."""
    repeated = rows.duplicated([*POINT_KEYS, "column"], keep=False)
    if layout.learner:
        refuse(
            rows[repeated & (rows["learner"] == "")].assign(column=layout.learner),
            "sizes repeat, and no learner is named. Name them, or delete the column",
        )
    for name in layout.unused if repeated.any() else []:
        split = rows.assign(split=clean_text(table[name]).loc[rows["row"]].to_numpy())
        apart = split[repeated].groupby([*POINT_KEYS, "column"])["split"].nunique().max() > 1
        if apart and (split.groupby([*CURVE_KEYS, "split"])["size"].nunique() > 1).all():
            raise CurvecastError(
                f"has several scores at one size, and column {name!r} tells them apart. "
                "Name it with --learner or --dataset; "
                "if they are repeats, call it `run`."
            )


def refuse(bad: pd.DataFrame, problem: str) -> None:
    if len(bad):
        raise CurvecastError(f"row {bad['row'].iloc[0]}, column {bad['column'].iloc[0]!r}: {problem}.")


def note(rows: pd.DataFrame, remark: str) -> None:
    numbers = sorted(set(rows["row"]))
    if numbers:
        listed = ", ".join(map(str, numbers[:8])) + (f" and {len(numbers) - 8} more" if len(numbers) > 8 else "")
        warnings.warn(f"{'rows' if len(numbers) > 1 else 'row'} {listed}: {remark}.", CurvecastWarning, stacklevel=2)
