"""From an estimate and a test to a verdict."""

from dataclasses import dataclass
from math import inf, isnan

import numpy as np

from curvecast.study.grid.bootstrap import Estimate


@dataclass(frozen=True)
class Range:
    """The values that pass. `strict` excludes the ends; `digits` rounds a value first."""

    low: float = -inf
    high: float = inf
    strict: bool = False
    digits: int = 12

    def side(self, value: float) -> int:
        """-1 below the range, 0 within it, 1 above it."""
        value = round(value, self.digits)
        if self.strict:
            return (value >= self.high) - (value <= self.low)
        return (value > self.high) - (value < self.low)

    def __str__(self) -> str:
        if self.high == inf:
            return f"{'over' if self.strict else 'at least'} {self.low:g}"
        return f"under {self.high:g}" if self.low == -inf else f"{self.low:g} to {self.high:g}"


def over(low: float, digits: int = 12) -> Range:
    return Range(low=low, strict=True, digits=digits)


def under(high: float) -> Range:
    return Range(high=high, strict=True)


def least(estimates: Estimate) -> Estimate:
    """Of several, each with its own interval. It is over a bound when all of them are, and under it when one is."""
    return Estimate(*(np.fmin.reduce(ends, initial=np.nan) for ends in estimates))


def greatest(estimates: Estimate) -> Estimate:
    return Estimate(*(np.fmax.reduce(ends, initial=np.nan) for ends in estimates))


@dataclass(frozen=True)
class Part:
    """One testable thing that a claim says."""

    statement: str
    measure: str
    estimate: Estimate
    test: Range
    detail: str = ""

    def judged(self) -> dict[str, object]:
        """It is reproduced if its value passes. It holds if the whole interval does, and fails if none of it does."""
        numbers = {name: float(number) for name, number in self.estimate._asdict().items()}
        value, lower, upper = map(self.test.side, numbers.values())
        if any(map(isnan, numbers.values())):
            verdict = "not measured"
        elif lower != upper:
            verdict = "undecided"
        else:
            verdict = "holds" if lower == 0 else "fails"
        return {
            "statement": self.statement,
            "measure": self.measure,
            "test": str(self.test),
            **numbers,
            "reproduced": not isnan(numbers["value"]) and value == 0,
            "verdict": verdict,
            "detail": self.detail,
        }


def judge(claims: dict[int, list[Part]]) -> list[dict[str, object]]:
    return [
        {"claim": number, "part": f"{number}{chr(ord('a') + place)}", **part.judged()}
        for number, parts in claims.items()
        for place, part in enumerate(parts)
    ]
