"""Round by round: fit, compare, and drop."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.advice.defaults import RISK
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.racing.budget import Budget
from curvecast.advice.racing.course import Course, Round
from curvecast.advice.racing.history import History, Observe, Trial, luck_of_first_splits
from curvecast.advice.racing.standing import Standing, at_full_size, on_samples
from curvecast.exceptions import CurvecastError
from curvecast.metrics import Metric

WINNER, DROPPED, FAILED = "winner", "dropped", "failed"
COLUMNS = [
    "learner",
    "result",
    "size",
    "score",
    "prediction",
    "lower",
    "upper",
    "chance",
    "seconds",
    "reason",
    "splits",
]
NO_TIME = "The budget left no time to go on with it."


@dataclass
class Entry:
    """How far a candidate has come."""

    learner: str
    result: str = DROPPED
    size: int = 0
    splits: int = 0
    score: float = np.nan
    prediction: float = np.nan
    lower: float = np.nan
    upper: float = np.nan
    chance: float = np.nan
    reason: str = NO_TIME


def check_risk(risk: float) -> None:
    if not 0 <= risk < 0.5:
        raise CurvecastError(f"The risk must be from 0 to below 0.5, such as {RISK}; it is {risk:g}.")


@dataclass
class Race:
    names: Sequence[str]
    course: Course
    observe: Observe
    metric: Metric
    risk: float = RISK  # at 0, every candidate runs on every split
    budget: Budget | None = None
    workers: int = 1
    complete: bool = False  # the winner goes on alone to the last split
    forecaster: Forecaster = field(default_factory=Forecaster)

    def run(self) -> pd.DataFrame:
        """A row for each candidate, with its number as the index: the winner first, then by how far they came."""
        self.history, self.entries = History(), [Entry(name) for name in self.names]
        rounds = self.course.rounds if self.risk or self.budget else self.course.rounds[-1:]
        order = list(range(len(self.names)))
        if self.budget:  # which may end the first round early, and a grid's first candidates are much alike
            order = np.random.default_rng(0).permutation(order).tolist()
        running = self._through(rounds, order)
        while not running and (others := self._in_order()):  # again without the failed, from the fits so far
            running = self._through(rounds, others)
        if running and self.history:
            self._crown(running[0])
        return self._table()

    def _through(self, rounds: list[Round], running: list[int]) -> list[int]:
        """Who is left, the leader first. Nobody, if a leader fails: others were dropped for being behind it."""
        for round in rounds:
            if self.budget:
                running = [one for one in running if not self.budget.too_slow(one)] or running[:1]
            if len(running) == 1 and not self.complete and not np.isnan(self.entries[running[0]].score):
                break
            if len(running) == 1 and self.complete and not self.budget and round != rounds[-1]:
                continue
            self._fit(running, round)
            ran = [one for one in running if not self.history.missing([one], round)]
            if running[0] not in ran and not (ran and round == rounds[0]):
                break
            working = self._without_the_failed(ran, round)
            if ran[0] not in working:
                return []
            running = self._judge(working, round)
        return running

    def _fit(self, running: list[int], round: Round) -> None:
        def run(trials: list[Trial]) -> None:
            self.history.update(self.observe(trials) if trials else {})

        if self.budget:
            self.budget.spend(running, round, self.history, run, self.workers)
        elif self.history.missing(running, round):
            # Idle workers fit the next splits early. Those count only when their round comes.
            early = max(0, self.workers // len(running) - 1) if round.size == self.course.rows else 0
            run(self.history.missing(running, Round(round.size, min(round.splits + early, self.course.splits))))

    def _comparable_scores(self, running: list[int], round: Round) -> Array:
        """Without the splits on which no score is defined, as where the test rows lack a class."""
        scores = self.history.scores(running, round)
        return scores[:, ~np.isnan(scores).all(axis=0)]

    def _without_the_failed(self, running: list[int], round: Round) -> list[int]:
        """A failure on a sample does not count: some learners only reject small ones."""
        scores = self._comparable_scores(running, round)
        lacks_a_score = np.isnan(scores).sum(axis=1) > 0
        for candidate, lacking in zip(running, lacks_a_score, strict=True):
            failures = [outcome for outcome in self.history.outcomes(candidate, round) if outcome.failure]
            if any(one.outgrown for one in failures) or (round.size == self.course.rows and (failures or lacking)):
                reason = failures[-1].failure if failures else f"A fit on {round.size:,} rows gave no score."
                self.entries[candidate] = Entry(self.names[candidate], FAILED, *round, reason=reason)
        return [candidate for candidate in running if self.entries[candidate].result != FAILED]

    def _judge(self, running: list[int], round: Round) -> list[int]:
        running = sorted(running)  # of equals, the first wins
        scores = self._comparable_scores(running, round)
        has_scores = ~np.isnan(scores).any(axis=1) & (scores.size > 0)
        scored, waiting = (np.array(running)[mask].tolist() for mask in (has_scores, ~has_scores))
        for candidate in waiting if round.size == self.course.rows else ():
            self.entries[candidate] = Entry(self.names[candidate], DROPPED, *round, reason="No score is defined.")
        if not scored:
            return running
        if round.size == self.course.rows:
            standing = at_full_size(scores, self.course, self.metric)
        else:
            names = [self.names[candidate] for candidate in scored]
            standing = on_samples(self._means(round.size), names, self.course.rows, self.metric, self.forecaster)
        return self._drop(scored, standing, round) + waiting

    def _drop(self, scored: list[int], standing: Standing, round: Round) -> list[int]:
        places, chances = standing.contenders(self.risk * self.course.caution(round))
        is_last, leader = round == self.course.rounds[-1], places[0]
        if not self.risk and not is_last:
            places = np.argsort(-standing.predictions, kind="stable").tolist()
        for place, candidate in enumerate(scored):
            numbers = standing.scores[place], standing.predictions[place], *standing.bands[place]
            entry = Entry(self.names[candidate], DROPPED, *round, *numbers)
            if place not in places:
                behind = standing.predictions[leader] - entry.prediction
                entry.chance = np.nan if is_last else chances[place]
                entry.reason = _why(entry, behind, self.names[scored[leader]], self.course)
            self.entries[candidate] = entry
        return [scored[place] for place in places]

    def _crown(self, leader: int) -> None:
        others = [one for one in self._in_order() if one != leader and self.entries[one].size]
        winner = self.budget.first_affordable([leader, *others]) if self.budget else leader
        entry = self.entries[winner]
        if (entry.size, entry.splits) == self.course.rounds[-1] and winner == leader:
            reason = "Best on all the rows."
        elif winner != leader or any(one.reason == NO_TIME for one in self.entries if one is not entry):
            reason = "Best within the budget."
        else:
            reason = "No other was likely to beat it."
        self.entries[winner] = replace(entry, result=WINNER, chance=np.nan, reason=reason)

    def _in_order(self) -> list[int]:
        """Those that have not failed."""

        def progress(candidate: int) -> tuple[bool, int, int, float]:
            entry = self.entries[candidate]
            return entry.result == WINNER, entry.size, entry.splits, np.nan_to_num(entry.prediction, nan=-np.inf)

        unfailed = [candidate for candidate, entry in enumerate(self.entries) if entry.result != FAILED]
        return sorted(unfailed, key=progress, reverse=True)

    def _means(self, largest: int) -> pd.DataFrame:
        trials = self.history.table()
        trials = trials[trials["size"] <= largest].dropna(subset="test")
        means = trials.groupby(["candidate", "size"], as_index=False)[["test", "train"]].mean()
        return means.assign(learner=[self.names[candidate] for candidate in means["candidate"]])

    def _table(self) -> pd.DataFrame:
        """Scores on the first splits are shifted by what those splits did for the winner, so that rows compare."""
        order = self._in_order()
        table = pd.DataFrame(map(asdict, self.entries))
        seconds = self.history.table().groupby("candidate")["seconds"].sum()
        table["seconds"], luck = seconds.reindex(table.index, fill_value=0.0), np.zeros(self.course.splits + 1)
        if order and (winner := self.entries[order[0]]).size == self.course.rows:
            (scores,) = self.history.scores(order[:1], Round(winner.size, winner.splits))
            luck[: winner.splits + 1] = luck_of_first_splits(scores)
        numbers, means = ["score", "prediction", "lower", "upper"], self._means(self.course.rows - 1)
        shifted = table[numbers].sub(luck[table["splits"]], axis=0)
        table[numbers] = shifted.clip(upper=max(self.metric.high, table["score"].max()))
        table = table.loc[[*order, *table.index[table["result"] == FAILED]], COLUMNS]
        samples = means[["candidate", "size"]].assign(score=means["test"] - luck[self.course.rounds[0].splits])
        table.attrs = {
            "metric": asdict(self.metric),  # plain values, which Parquet can store
            "rows": self.course.rows,
            "samples": tuple(zip(means["learner"], samples["size"], samples["score"], strict=True)),
        }
        return table


def _why(entry: Entry, behind: float, leader: str, course: Course) -> str:
    amount = np.format_float_positional(behind, 2, fractional=False, trim="-")
    gap = f"{amount} behind {leader}" if behind else f"level with {leader}"
    if np.isnan(entry.chance):
        return f"Finished {gap}."
    chance = f"{entry.chance:.0%}" if entry.chance >= 0.01 else "under 1%"
    where = f"After {entry.splits} of {course.splits} splits," if entry.size == course.rows else "Forecast to end"
    return f"{where} {gap}; its chance of clearly winning is {chance}."
