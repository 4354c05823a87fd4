"""The account of one reading: what was left out, what was decided, and what only the user can settle."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from curvecast._helpers.text import counted, printable
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError

MOST_LISTED = 8


@dataclass
class Account:
    """A step that has to ask goes on with its best guess, so that one refusal lists all that is needed."""

    questions: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)  # columns
    left_out: list[str] = field(default_factory=list)  # rows

    def leave_out(self, rows: Iterable[int], what: str, warning: str | None = None) -> None:
        """With a warning where the user may not expect it."""
        numbers = sorted(set(rows))
        if numbers:
            self.left_out.append(f"{counted(len(numbers), 'row')} {what}")
            if warning:
                self.warnings.append(f"{'rows' if len(numbers) > 1 else 'row'} {listed(numbers)}: {warning}.")

    def refusal(self) -> CurvecastError:
        first, *others = self.questions
        return CurvecastError(" ".join([first, *(f"It also {question}" for question in others)]))

    def line(self, curves: Curves, repeats: pd.Series, columns: Iterable[str]) -> str:
        metric, unit = curves.metric, "as shares" if curves.shares else f"in {curves.unit}"
        better = "lower is better; the numbers are negated" if metric.negated else f"{metric.better} is better"
        name = f"{metric.name} in percent" if metric.whole == 100 else metric.name
        parts = [f"{counted(len(curves), 'curve')} of {name} ({better}) at {_range(curves.lengths, 'size')} {unit}"]
        if repeats.max() > 1:
            parts.append(_range(repeats, "repeat"))
        if pd.notna(curves.train_scores).any():
            parts.append("with training scores")
        if curves.pilot_errors is not None:
            parts.append("with the pilot's sampling error")
        unused = [name for name in columns if name not in self.used]
        unused_parts = [listed(unused), *self.left_out] if unused else self.left_out
        not_used = [f"Not used: {'; '.join(unused_parts)}."] if unused_parts else []
        return printable(" ".join([f"Read {', '.join(parts)}.", *self.remarks, *not_used]))


def option(name: str, value: object) -> str:
    """As it can be pasted into a shell."""
    text = shlex.quote(str(value))
    return f"--{name}={text}" if text.startswith("-") else f"--{name} {text}"


def listed(items: Iterable[object], most: int = MOST_LISTED) -> str:
    names = list(map(str, items))
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def refuse(bad: pd.DataFrame, problem: str) -> None:
    """If there are such measurements, naming the first one's cell."""
    if len(bad):
        raise CurvecastError(f"row {bad['row'].iloc[0]}, column {bad['column'].iloc[0]!r}: {problem}.")


def _range(counts: pd.Series, noun: str) -> str:
    most = counted(int(counts.max()), noun)
    return most if counts.min() == counts.max() else f"{counts.min():,} to {most}"
