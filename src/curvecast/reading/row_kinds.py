"""Where a column says what each row's score is (`rmse`, `train`, `mean`), keep the rows that are the curve."""

import numpy as np
import pandas as pd

from curvecast.reading.account import Account, listed, option
from curvecast.reading.names import TRAIN, Name, parse
from curvecast.reading.numbers import clean_text
from curvecast.reading.options import Options
from curvecast.reading.words import compact


def by_kind(
    rows: pd.DataFrame, cells: pd.Series, score: Name, is_repeat: bool, options: Options, account: Account
) -> tuple[pd.DataFrame, Name]:
    """The rows, with those of training scores moved to `train_score`; and the name of what they measure."""
    codes, values = pd.factorize(clean_text(cells).to_numpy()[rows["at"]])
    names = [Name(value) if is_repeat and parse(value).subject else parse(value) for value in values]
    account.used.add(cells.name)
    kept = _of_one_metric(names, cells.name, options, account) if not score.metric else names
    unknown = [name for name in kept if name.subject]
    if unknown and len(unknown) < len(kept):  # `train`, `test` and `shifted`
        choices = " or ".join(option("where", f"{cells.name}={name.text}") for name in kept[:4] if name.is_main)
        account.questions.append(f"has several kinds of score in column {cells.name!r}. Choose, as in {choices}.")
    mains = [name for name in kept if name.is_main] or kept
    best = max((name.side, not name.statistic) for name in mains)  # single runs go before their mean
    held_out = [name for name in mains if (name.side, not name.statistic) == best]
    training = [name for name in kept if name.side == TRAIN and name.statistic in ("", "mean") and name not in held_out]
    if len({name.text for name in held_out}) > 1 and not is_repeat and not unknown:
        choices = " or ".join(option("where", f"{cells.name}={name.text}") for name in held_out[:4])
        account.questions.append(f"has several kinds of score in column {cells.name!r}. Choose, as in {choices}.")
    if best[0] == TRAIN and cells.name not in options.where:
        account.questions.append(
            f"has only training scores. To use them, give {option('where', f'{cells.name}={held_out[0].text}')}."
        )

    is_held_out, is_training = (np.array([name in group for name in names])[codes] for group in (held_out, training))
    others = [name.text for name in names if name not in held_out and name not in training]
    account.leave_out(rows["row"][~is_held_out & ~is_training], f"of {listed(others)}")
    rows = rows.assign(
        train_score=rows["score"].where(is_training, rows["train_score"]), score=rows["score"].where(is_held_out)
    )
    names_the_metric = not score.metric and (held_out[0].metric or held_out[0].subject)
    return rows[is_held_out | is_training], held_out[0] if names_the_metric else score


def _of_one_metric(names: list[Name], column: str, options: Options, account: Account) -> list[Name]:
    if not any(name.metric for name in names) and any(not name.subject for name in names):
        return names
    groups: dict[str, list[Name]] = {}
    for name in names:
        groups.setdefault(_what(name), []).append(name)
    groups = {what: group for what, group in groups.items() if any(name.is_main for name in group)} or groups
    asked = _what(parse(options.metric)) if isinstance(options.metric, str) else None
    if asked not in groups and len(groups) > 1:
        shown = [next((name for name in group if name.is_main), group[0]).text for group in groups.values()]
        account.questions.append(
            f"has several metrics in column {column!r}: {listed(shown)}. Choose, as in {option('metric', shown[0])}."
        )
    return groups.get(asked or "", next(iter(groups.values())))


def _what(name: Name) -> str:
    return f"{name.measure} {compact(name.subject)}"
