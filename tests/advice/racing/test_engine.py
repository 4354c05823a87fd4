"""The rules of a race, on curves whose ends are known."""

import numpy as np
import pytest

from curvecast.advice.racing.budget import Budget
from curvecast.advice.racing.course import Course, sample_sizes, worth_of_a_row
from curvecast.advice.racing.engine import Race
from curvecast.advice.racing.history import Outcome
from curvecast.metrics import ACCURACY, Metric

COURSE = Course((400, 1600), 6400, 5, 1600)
HARDNESS = np.array([0.03, -0.02, 0.01, -0.04, 0.02])  # of each split, for all alike


class Track:
    """Curves as functions of size and split. A fit takes a second for each 1,000 rows, on a clock of its own."""

    def __init__(self, **curves):
        self.curves, self.asked, self.now = curves, [], 0.0

    def observe(self, trials):
        outcomes = {}
        for trial in trials:
            name = list(self.curves)[trial.candidate]
            found = self.curves[name](trial.size, trial.split)
            outcome = found if isinstance(found, Outcome) else Outcome(found + HARDNESS[trial.split])
            outcomes[trial] = outcome._replace(seconds=trial.size / 1000)
            self.asked.append((name, trial.size, trial.split))
            self.now += trial.size / 1000
        return outcomes

    def run(self, metric=ACCURACY, **options):
        return Race(list(self.curves), COURSE, self.observe, metric, **options).run().set_index("learner")


def rising(top, lag=1.0):
    return lambda size, split: top - lag * size**-0.45


def test_the_hopeless_go_early_and_a_late_bloomer_wins():
    track = Track(early=rising(0.8, 0.3), late=rising(0.92, 4), poor=rising(0.55, 0.5))
    table = track.run()
    assert rising(0.92, 4)(1600, 0) < rising(0.8, 0.3)(1600, 0)
    assert table["result"].to_dict() == {"late": "winner", "early": "dropped", "poor": "dropped"}
    assert table["size"]["poor"] < 6400 and "Forecast to end" in table["reason"]["poor"]
    assert table["seconds"].sum() == pytest.approx(track.now) and len(set(track.asked)) == len(track.asked)


def test_scores_on_the_first_splits_compare_with_the_winners_on_all():
    table = Track(second=rising(0.87), first=rising(0.9)).run(complete=True)
    assert table["splits"].tolist() == [5, 1] and table["size"].tolist() == [6400, 6400]
    assert table["score"].tolist() == pytest.approx([0.9 - 6400**-0.45, 0.87 - 6400**-0.45])


def test_without_risk_all_run_on_every_split_and_finish_in_order():
    track = Track(**{f"to {top}": rising(top) for top in (0.7, 0.9, 0.6, 0.8)})
    assert track.run(risk=0).index.tolist() == ["to 0.9", "to 0.8", "to 0.7", "to 0.6"]
    assert [size for _, size, _ in track.asked] == [6400] * 20


def test_of_many_that_are_alike_most_stay_behind():
    track = Track(**{f"copy {number}": rising(0.9) for number in range(60)})
    assert track.run()["size"].eq(6400).sum() < 30


def failing(works, otherwise, **failure):
    return lambda size, split: otherwise(size, split) if works(size, split) else Outcome(failure="no", **failure)


def test_a_learner_that_rejects_small_samples_can_win():
    table = Track(plain=rising(0.8), fussy=failing(lambda size, _: size > 2000, rising(0.9))).run()
    assert table["result"].to_dict() == {"fussy": "winner", "plain": "dropped"}


def test_when_the_favourite_fails_the_dropped_come_back():
    favourite = failing(lambda size, split: size < 6400 or split < 3, rising(0.95))
    unproven = failing(lambda size, _: size == 6400, rising(0.5))
    for track in (Track(favourite=favourite, fair=rising(0.6), poor=poor) for poor in (rising(0.5), unproven)):
        assert track.run(complete=True)["result"].to_dict() == {
            "fair": "winner",
            "poor": "dropped",
            "favourite": "failed",
        }
    fails_at_once = failing(lambda size, _: size < 6400, rising(0.95))
    assert Track(favourite=fails_at_once, fair=rising(0.6), poor=unproven).run().index[0] == "fair"


def test_a_time_out_is_not_tried_again_on_more_rows():
    track = Track(plain=rising(0.8), other=rising(0.8), slow=failing(lambda *_: False, None, outgrown=True))
    assert track.run()["result"]["slow"] == "failed" and [name for name, *_ in track.asked].count("slow") == 1


def test_a_split_with_no_score_for_anyone_is_passed_over():
    def gapped(top):
        return lambda size, split: rising(top)(size, split) if split else np.nan

    assert Track(low=gapped(0.7), high=gapped(0.9)).run()["result"].to_dict() == {"high": "winner", "low": "dropped"}


@pytest.mark.parametrize(("offset", "factor"), [(0, 1), (-1, 1), (-1, 1e9), (0, 100), (-0.7, 50), (-0.7, 1)])
def test_a_scorer_of_unknown_range(offset, factor):
    def scaled(top):
        return lambda size, split: Outcome(factor * (offset + rising(top)(size, split)))

    track = Track(poor=scaled(0.3), good=scaled(0.9), close=scaled(0.89), diverged=lambda *_: Outcome(-1e30))
    assert track.run(Metric("score")).index[0] == "good"


def test_the_number_of_workers_changes_nothing():
    noise = np.random.default_rng(0).normal(0, 0.005, (12, 5))
    curves = {str(one): lambda size, split, one=one: rising(0.9)(size, split) + noise[one, split] for one in range(12)}
    alone, together = (Track(**curves).run(workers=count).drop(columns="seconds") for count in (1, 64))
    assert alone.equals(together)


@pytest.mark.parametrize("seconds", [14, 20, 40, 80, 160])
def test_a_budget_is_kept_with_room_for_the_refit(seconds):
    track = Track(**{f"to {top:.3f}": rising(top) for top in np.linspace(0.85, 0.9, 30)})
    table = track.run(budget=Budget(seconds, refit_rows=8000, clock=lambda: track.now), complete=True)
    assert track.now + 8 <= seconds and table["result"].iloc[0] == "winner"
    assert table.index[0] == max(name for name, *_ in track.asked)


def test_an_ample_budget_changes_nothing():
    curves = {f"to {top:.3f}": rising(top) for top in np.linspace(0.85, 0.9, 10)}
    track = Track(**curves)
    assert track.run(budget=Budget(1e4, clock=lambda: track.now)).equals(Track(**curves).run())


def test_sizes_at_which_fixed_costs_dominate_are_skipped():
    assert [sample_sizes(rows, 5, 1) for rows in (400, 2000, 8000, 64_000)] == [
        (),
        (500,),
        (500, 2000),
        (1000, 4000, 16_000),
    ]
    assert sample_sizes(8000, 5, worth_of_a_row([0] * 99 + [1])) == (2000,)
