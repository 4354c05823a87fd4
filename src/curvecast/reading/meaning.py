"""What the scores measure: the name proposes a metric, and the values check its unit and its direction."""

from dataclasses import replace
from math import inf

import numpy as np
import pandas as pd

from curvecast.exceptions import CurvecastError, unknown
from curvecast.metrics import Better, Metric, share_of
from curvecast.reading.account import Account, option, refuse
from curvecast.reading.known_metrics import BELIEVED, ERROR_RATES, KNOWN
from curvecast.reading.names import Name, parse
from curvecast.reading.options import Options

CURVES_CHECKED = 2000
STEADY, CLEAR_CHANGE, LARGE_CHANGE = 0.7, 0.02, 0.2  # a correlation with log size; shares of the score
OPPOSITE: dict[Better, Better] = {"higher": "lower", "lower": "higher"}
MOVES = {"higher": "rise", "lower": "fall"}
BETTER = "Give --better lower or --better higher, or a known --metric such as loss, error or accuracy."


def find_metric(rows: pd.DataFrame, name: Name, options: Options, account: Account) -> Metric:
    """`name` is that of the scores' column. It has a subject only if it is not wholly understood."""
    rows = rows.dropna(subset="score")
    trend, believed = _trend(rows), bool(options.metric or options.better or options.from_scikit_learn)
    if isinstance(options.metric, str):
        name = replace(parse(options.metric), percent=name.percent or parse(options.metric).percent)
    stated = options.better or name.arrow
    label = name.text if name.subject else name.measure or "score"
    if isinstance(options.metric, Metric):
        metric = options.metric
    elif stated and not (name.metric and name.metric.better == stated and not name.negated and not name.subject):
        metric = (
            Metric(label, stated) if options.better or name.subject or name.metric else _unnamed(rows, name, stated)
        )
    elif name.subject and options.metric and not name.metric:
        raise CurvecastError(
            f"{unknown('metric', label, dict.fromkeys(m.name for m in KNOWN.values()))} For any other, add --better."
        )
    elif name.metric and not (name.subject and not _within(rows, name.metric)):
        metric = _known(rows, name, name.metric, trend)
        believed |= not name.subject and (name.key in BELIEVED or name.negated or _is_a_scorer(name))
    elif name.subject and not name.negated:
        return _by_trend(label, trend, account)
    else:
        metric = _unnamed(rows, name, "higher")
        believed |= name.negated

    if trend == OPPOSITE[metric.better] and (believed or stated):
        account.remarks.append("Most curves get worse with size.")
        account.warnings.append(
            f"most curves {MOVES[trend]} with size, although {metric.better} {metric.name} is better."
        )
    elif trend == OPPOSITE[metric.better]:
        named = f"which is odd for {label}" if name.metric else "and no name that says what they are"
        account.questions.append(f"has scores that {MOVES[trend]} with size, {named}. {BETTER}")
    elif name.subject and name.metric and trend is None and not believed and not stated:
        account.questions.append(f"has the column {label!r}, which may or may not be {name.measure}. {BETTER}")
    if not account.questions:
        refuse(
            rows[~rows["score"].between(metric.low, metric.high)],
            f"{metric.name} must lie within {metric.low:g} to {metric.high:g}. Correct it, or give another --metric, "
            "such as r2 or loss",
        )
    return metric


def scorer_metric(scorer: str) -> Metric:
    """For one of scikit-learn's scorers, in all of which higher is better."""
    name = parse(scorer)
    assert name.metric
    metric = replace(name.metric, name=name.measure)
    return _negated(metric) if name.negated else metric


def _is_a_scorer(name: Name) -> bool:
    """As `measure` writes its columns."""
    if not name.text.startswith("test_"):
        return False
    from sklearn.metrics import get_scorer_names

    return name.text.removeprefix("test_") in get_scorer_names()


def _trend(rows: pd.DataFrame) -> Better | None:
    """Where most curves clearly go as their size grows. An exact 0 may be a failed fit, and does not count."""
    curve, size, score = (rows[name].to_numpy() for name in ("curve", "size", "score"))
    kept = (curve < CURVES_CHECKED) & (score != 0)
    points, point = np.unique(curve[kept] + 1j * np.log(size[kept]), return_inverse=True)
    means = np.bincount(point, score[kept]) / np.bincount(point)
    _, start, curve, count = np.unique(points.real, return_index=True, return_inverse=True, return_counts=True)
    if not (count > 1).any():
        return None
    x, y = (values - (np.bincount(curve, values) / count)[curve] for values in (points.imag, means))
    first, last = means[start], means[start + count - 1]
    with np.errstate(invalid="ignore", divide="ignore"):
        steadiness = np.bincount(curve, x * y) / np.sqrt(np.bincount(curve, x * x) * np.bincount(curve, y * y))
        change = (last - first) / np.maximum(abs(first), abs(last))
    clear = (abs(steadiness) > STEADY) & (abs(change) > np.where(count > 2, CLEAR_CHANGE, 5 * CLEAR_CHANGE))
    direction = np.where((clear | (abs(change) > LARGE_CHANGE)) & (change * steadiness > 0), change, 0)[count > 1]
    return "higher" if (direction > 0).mean() > 0.5 else "lower" if (direction < 0).mean() > 0.5 else None


def _by_trend(label: str, trend: Better | None, account: Account) -> Metric:
    if trend is None:
        account.questions.append(f"has the metric {label!r}, which is not known, and no clear trend. {BETTER}")
    else:
        account.remarks.append("The metric is not known; its direction is that of its trend, and --better changes it.")
    return Metric(label, trend or "higher")


def _within(rows: pd.DataFrame, metric: Metric) -> bool:
    scale = 100 if metric.whole else 1
    return bool(rows["score"].between(scale * metric.low, scale * metric.high).all())


def _known(rows: pd.DataFrame, name: Name, metric: Metric, trend: Better | None) -> Metric:
    metric, scores = replace(metric, name=name.measure), rows["score"]
    is_a_loss = metric.better == "lower"
    if is_a_loss and scores.min() < 0:
        if scores.max() <= 0 and (name.negated or trend != "lower"):
            return _negated(metric)
        if metric.name in ("loss", "log loss"):  # of a density, which has no floor
            return Metric(metric.name, "lower")
    if not metric.whole:
        return metric
    marked = name.percent or rows["percent"].any()
    if metric.name in ERROR_RATES and scores.max() > (100 if marked else 1):
        return replace(metric, high=inf, whole=None if metric.name == "error" and not marked else 100)
    if is_a_loss and not marked:
        return replace(metric, whole=100 if scores.median() > 1 else 1)
    return _in_percent(rows, name, metric) if marked or scores.max() > 1 else metric


def _unnamed(rows: pd.DataFrame, name: Name, better: Better) -> Metric:
    """A `score` is a share, a percentage, a negated loss or an R², as far as its values allow."""
    lowest, highest = rows["score"].min(), rows["score"].max()
    if better == "lower":
        return Metric("score", "lower", low=0 if lowest >= 0 else -inf)
    if lowest < 0 and highest <= 1:
        return Metric("score", high=0) if highest <= 0 else Metric("score", high=1, whole=1)
    if lowest < 0 or highest > 100:
        return Metric("score")
    marked = name.percent or rows["percent"].any()
    return _in_percent(rows, name, share_of("score")) if marked or highest > 1 else share_of("score")


def _negated(metric: Metric) -> Metric:
    return Metric(metric.name, "higher", high=0, whole=metric.whole, negated=True)


def _in_percent(rows: pd.DataFrame, name: Name, metric: Metric) -> Metric:
    """Unless fractions stand among the percentages. A curve would be smoother with those a hundred times larger."""
    small = (rows["score"] != 0) & (rows["score"].abs() <= 1) & ~rows["percent"]
    remedy = f"Write all scores alike, or give {option('metric', f'{metric.name} %')}"
    if rows["percent"].any():
        refuse(rows[small], "this has no percent sign, while others do. Write all scores alike")
    elif small.any() and not name.percent:
        if small.mean() > 0.5:
            refuse(
                rows[rows["score"] > 1], f"this is above 1, while most scores are fractions. {remedy} or --metric loss"
            )
        ordered = rows.sort_values(["curve", "size"])
        as_read, rescaled = ordered["score"], ordered["score"].mask(small, 100 * ordered["score"])
        rough, smooth = (scores.groupby(ordered["curve"]).diff().abs().sum() for scores in (as_read, rescaled))
        stands_alone = small.groupby(rows["curve"]).transform("all") & (rows["score"] > 0.2)
        refuse(
            rows[small & (stands_alone | (smooth < rough))], f"this looks like a fraction among percentages. {remedy}"
        )
    return replace(metric, low=100 * metric.low, high=100 * metric.high, whole=100)
