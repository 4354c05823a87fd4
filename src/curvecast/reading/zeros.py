"""Some programs write a score of 0 where a fit failed."""

import pandas as pd

from curvecast.metrics import Metric
from curvecast.reading.account import Account
from curvecast.reading.known_metrics import OFTEN_ZERO
from curvecast.reading.numbers import clean_text
from curvecast.reading.words import words_of


def without_failed_fits(rows: pd.DataFrame, table: pd.DataFrame, metric: Metric, account: Account) -> pd.DataFrame:
    """An exact 0 is a failed fit where its curve does well around it, and nothing says otherwise."""
    zero = rows["score"] == 0
    is_share = metric.bounded and metric.worst == 0
    is_loss = metric.best == 0 and not metric.bounded and not metric.whole
    if not zero.any() or not (is_share or is_loss):  # 0 is an ordinary correlation, and a perfect error rate
        return rows
    others = rows["score"].mask(zero).abs()
    ordered = rows.assign(zero=zero, other=others).sort_values(
        ["curve", "size", "zero", "other"], ascending=[True] * 3 + [False]
    )
    curves = ordered.groupby("curve")["other"]
    before, after = curves.ffill(), curves.bfill()
    if is_loss:
        implausible = after.notna() | (before < curves.transform("min") / 10)
    elif metric.name.split()[0] in OFTEN_ZERO:
        implausible = before > 0.5 * metric.high
    else:
        implausible = (before > 0.2 * metric.high) | (before.isna() & (after > 0.5 * metric.high))
    failed = zero & implausible & ~_vouched_for(rows, table)
    account.leave_out(
        rows["row"][failed], "of failed fits", "a score of exactly 0 looks like a failed fit, so it is left out"
    )
    return rows[~failed]


def _vouched_for(rows: pd.DataFrame, table: pd.DataFrame) -> pd.Series:
    """The fit has a training score, or a column that reports failures reports none."""
    ran = rows["train_score"].fillna(0) != 0
    for name in table:
        if words_of(name) in (["failure"], ["status"], ["state"], ["failed"]):
            reports = clean_text(table[name]).str.lower().to_numpy()[rows["at"]]
            ran |= pd.Series(reports, rows.index).isin(["", "ok", "finished", "completed", "success", "false", "0"])
    return ran
