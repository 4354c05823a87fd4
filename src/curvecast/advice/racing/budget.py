"""A limit in seconds. This is the only part of a race that reads the clock."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from curvecast.advice.racing.course import FIXED_COST, Round
from curvecast.advice.racing.history import History, Trial
from curvecast.exceptions import CurvecastError

CAUTION = 1.2  # times a fit's expected seconds
ROUND_SHARE, BATCH_SHARE = 0.5, 0.2  # of the time that is left
OWN_SHARE = 0.05  # of the budget, for the race's own work at its end


class Budget:
    """`refit_rows`: the winner is then trained on so many rows, which must fit in too."""

    def __init__(self, seconds: float, refit_rows: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        if not seconds > 0:
            raise CurvecastError(f"The budget must be above 0 seconds; it is {seconds:g}.")
        self.refit_rows, self.clock, self.end = refit_rows, clock, clock() + (1 - OWN_SHARE) * seconds
        self.timings: dict[int, dict[int, float]] = defaultdict(dict)  # by candidate and size

    @property
    def left(self) -> float:
        return self.end - self.clock()

    def spend(
        self, running: Sequence[int], round: Round, history: History, run: Callable[[list[Trial]], None], workers: int
    ) -> None:
        """Runs the round for as many as there is time for, in their order. Without the leader it is not worth it."""
        waiting, at_the_start, admitted = list(running), self.left, 0
        while waiting:
            batch: list[Trial] = []
            costs = [0.0]
            while waiting and (len(batch) < workers or 0 < sum(costs) / workers < BATCH_SHARE * self.left):
                candidate = waiting.pop(0)
                trials = history.missing([candidate], round)
                with_it = costs + [self._expected(candidate, round.size)] * len(trials)
                usable = at_the_start - max(self._refit(running[0]), self._refit(candidate))
                spent = at_the_start - self.left + max(sum(with_it) / workers, *with_it)
                if spent < usable * (ROUND_SHARE if admitted > 1 else 1) or not (self.timings or batch):
                    batch, costs, admitted = batch + trials, with_it, admitted + 1
                elif not admitted:
                    return
            run(batch)
            for trial in batch:
                if trial in history and not history[trial].failure:
                    self.timings[trial.candidate][trial.size] = history[trial].seconds
            if self.left <= 0:
                return

    def too_slow(self, candidate: int) -> bool:
        """Its refit would not fit in."""
        return self._refit(candidate) / CAUTION > self.left > 0

    def first_affordable(self, candidates: Sequence[int]) -> int:
        """The leader, if its refit should fit in; or else the first whose refit surely does, or that overruns least."""
        if not self.refit_rows or self._refit(candidates[0]) / CAUTION <= self.left:
            return candidates[0]
        left = self.left
        return min(candidates, key=lambda one: max(left, self._expected(one, self.refit_rows) / CAUTION))

    def _refit(self, candidate: int) -> float:
        timings = self.timings.get(candidate, {})
        if self.refit_rows and len(timings) == 1:  # which cannot tell the fixed cost from the rest
            ((rows, seconds),) = timings.items()
            return CAUTION * seconds * (FIXED_COST + self.refit_rows) / (FIXED_COST + rows)
        return self._expected(candidate, self.refit_rows) if self.refit_rows else 0.0

    def _expected(self, candidate: int, size: int) -> float:
        """A fixed cost, and one that grows with the rows, at most with their square."""
        timings = sorted(self.timings.get(candidate, {}).items())
        if not timings:
            return CAUTION * float(np.mean([own[size] for own in self.timings.values() if size in own] or [0]))
        (before, then), (rows, now) = [(0, 0.0), *timings][-2:]
        power = np.clip(np.log(now / then) / np.log(rows / before), 1, 2) if then > 0 and now > 0 else 1
        return CAUTION * (now + max(0, now - then) * (size**power - rows**power) / (rows**power - before**power))
