"""From a resampled measurement and a test to a verdict."""

from dataclasses import dataclass
from math import inf, isnan

from curvecast._helpers.arrays import Array
from curvecast.study.grid.bootstrap import scalar_interval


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


@dataclass(frozen=True)
class Part:
    """One testable thing that a claim says."""

    statement: str
    measure: str
    resampled: Array
    test: Range

    def judged(self) -> dict[str, object]:
        """It holds if the whole interval passes, fails if none of it does, and is otherwise undecided."""
        numbers = scalar_interval(self.resampled)
        value, lower, upper = (self.test.side(number) for number in numbers.values())
        verdict = "undecided" if lower != upper else "holds" if lower == 0 else "fails"
        measured = not any(map(isnan, numbers.values()))
        return {
            "statement": self.statement,
            "measure": self.measure,
            "test": str(self.test),
            **numbers,
            "estimate_passes": measured and value == 0,
            "verdict": verdict if measured else "not measured",
        }


def judge(claims: dict[int, list[Part]]) -> list[dict[str, object]]:
    return [
        {"claim": number, "part": f"{number}{chr(ord('a') + place)}", **part.judged()}
        for number, parts in claims.items()
        for place, part in enumerate(parts)
    ]
