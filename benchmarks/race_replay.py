"""Races replayed on LCDB's single fits, with out-of-fold networks, and graded on splits that they have not seen."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.scoring_costs import scoring_seconds
from benchmarks.timing import built, out_of_fold_forecaster
from curvecast.advice.defaults import REPEATS, RISK
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.racing.course import Course, sample_sizes
from curvecast.advice.racing.engine import Race
from curvecast.advice.racing.history import Outcome, Trial
from curvecast.measuring.sample import MOST_HELD_OUT
from curvecast.measuring.training import TRAINING_ROWS_SCORED
from curvecast.metrics import ACCURACY
from curvecast.study.sources.families import fold_of, lcdb_families
from curvecast.study.sources.lcdb import read_splits
from curvecast.study.sources.lcdb_archive import ARCHIVE
from tools.pages import markdown

FEWEST_LEARNERS = 5


@dataclass
class Dataset:
    family: str
    truth: pd.Series  # for each learner, at full size: its mean validation score on the splits that no race sees
    fits: dict[tuple[str, int, int], Outcome]
    anchors: np.ndarray

    def observe(self, trials):
        names = self.truth.index
        return {one: self.fits.get((names[one.candidate], one.size, one.split), Outcome()) for one in trials}

    def nearest(self, sizes):
        return sorted({int(self.anchors[np.abs(np.log(self.anchors / size)).argmin()]) for size in sizes})


def datasets():
    """A race sees the test scores of five splits, with their training and scoring times."""
    fits, families = read_splits(*built(f"resources/{ARCHIVE}"), "accuracy").astype({"learner": str}), lcdb_families()
    for number, rows in fits.dropna(subset=["valid", "test"]).groupby("dataset"):
        anchors, live = np.unique(rows["size"]), (rows["inner_seed"] == 0) & (rows["outer_seed"] < REPEATS)
        seen, full = rows[live].drop_duplicates(["learner", "size", "outer_seed"]), anchors[-1]
        counts = seen[seen["size"] == full]["learner"].value_counts()
        truth = rows[(rows["inner_seed"] > 0) & (rows["size"] == full)].groupby("learner")["valid"].mean()
        if len(truth := truth[truth.index.isin(counts.index[counts == REPEATS])]) >= FEWEST_LEARNERS:
            scored = held_out(full) + seen["size"].clip(upper=TRAINING_ROWS_SCORED)
            seconds = seen["seconds"] + scoring_seconds(seen, scored)
            keys = zip(seen["learner"], seen["size"].tolist(), seen["outer_seed"].tolist(), strict=True)
            outcomes = map(Outcome, seen["test"], seen["train"], seconds)
            yield Dataset(families[number], truth, dict(zip(keys, outcomes, strict=True)), anchors)


def held_out(rows):
    return min(MOST_HELD_OUT, rows // 8)


def ours(dataset, forecaster, risk=RISK):
    def out_of_fold(task):
        segments = replace(task.segments, family=np.full(len(task.segments), dataset.family))
        return forecaster.method(replace(task, segments=segments))

    rows = int(dataset.anchors[-1])
    samples = tuple(size for size in dataset.nearest(sample_sizes(rows, REPEATS, 1)) if size < rows)
    course, names = Course(samples, rows, REPEATS, held_out(rows)), dataset.truth.index.tolist()
    table = Race(names, course, dataset.observe, ACCURACY, risk, forecaster=Forecaster(out_of_fold)).run()
    return table.index[0], table["seconds"].sum()


def halving(dataset, factor, splits):
    running, seconds = np.arange(len(dataset.truth)), 0.0
    rounds = int(np.ceil(np.log(len(running)) / np.log(factor)))
    for size in dataset.nearest(dataset.anchors[-1] / factor ** np.arange(rounds)):
        outcomes = dataset.observe([Trial(one, size, split) for one in running for split in range(splits)])
        fits = pd.DataFrame(outcomes.values()).assign(candidate=np.repeat(running, splits))
        order = fits.groupby("candidate")["test"].mean().sort_values(ascending=False, kind="stable").index
        running, seconds = order[: -(-len(running) // factor)], seconds + fits["seconds"].sum()
    return running[0], seconds


def run():
    race, found = partial(ours, forecaster=out_of_fold_forecaster()), list(datasets())
    strategies = {
        "every learner, at full size on five splits": partial(race, risk=0),
        "`race`": race,
        "`race --risk 0.1`": partial(race, risk=0.1),
        "halving by 2, five splits": partial(halving, factor=2, splits=5),
        "halving by 3, five splits": partial(halving, factor=3, splits=5),
        "halving by 3, one split": partial(halving, factor=3, splits=1),
    }
    untouched = np.asarray(fold_of(pd.Series([dataset.family for dataset in found]))) >= 2
    rows, everything = [], None
    for name, strategy in strategies.items():
        winners, seconds = map(np.array, zip(*map(strategy, found), strict=True))
        regret = np.array(
            [one.truth.max() - one.truth.iloc[winner] for one, winner in zip(found, winners, strict=True)]
        )
        everything = seconds if everything is None else everything
        figures = [
            (
                f"{(regret[part] <= 0.01).mean():.1%}",
                f"{regret[part].mean():.4f}",
                f"{seconds[part].sum() / everything[part].sum():.2f}",
                f"{np.median((seconds / everything)[part]):.2f}",
            )
            for part in (slice(None), untouched)
        ]
        rows.append((name, *(f"{whole} ({part})" for whole, part in zip(*figures, strict=True))))
    header = ["within 0.01 of the best", "mean regret", "share of all time", "share on the median dataset"]
    return markdown([f"strategy, on {len(found)} datasets", *header], rows)
