"""Examples from LCDB, varied so that its few datasets stand for many."""

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.lcdb_learners import LEARNERS
from curvecast.methods.learned.knots import MOST_OCTAVES_AHEAD
from curvecast.study.training.examples.assembly import TARGETS, Draw
from curvecast.study.training.examples.bank import ANCHORS, Bank
from curvecast.study.training.examples.channels import BOTH_SCORES, SCORE, STDERR, TRAIN_SCORE
from curvecast.study.training.recipe import Recipe

INDEX = np.arange(len(ANCHORS))
# Those that go on learning, as the models do that people buy data for.
IS_FLEXIBLE = np.isin(list(LEARNERS), ["xTrs", "GrBo", "rFor", "MLP", "SVCr", "KNei", "dTre", "LogR"])


class LcdbSampler:
    def __init__(self, bank: Bank, recipe: Recipe) -> None:
        self.bank, self.recipe = bank, recipe
        self.reach = np.where(~np.isnan(bank.values[..., SCORE]), INDEX, -1).max(axis=(2, 3))  # [version, dataset]
        _, family, members = np.unique(bank.family, return_inverse=True, return_counts=True)
        # Twins add little to each other; long curves have more to teach.
        self.odds = np.where(self.reach > 0, self.reach.clip(max=20), 0) / np.sqrt(members[family])

    def draw(self, random: np.random.Generator, sets: int, curves: int, bounded: bool, whole: bool = False) -> Draw:
        """`whole` sets are mostly as the thesis has them: accuracy over all splits, at every anchor."""
        recipe = self.recipe
        version = self._versions(random, sets, bounded, recipe.other_versions * (recipe.whole_variety if whole else 1))
        dataset = self._datasets(random, version)
        odds = np.where(IS_FLEXIBLE, recipe.flexible_learners, 1)
        learners = (random.exponential(size=(sets, len(LEARNERS))) / odds).argsort(axis=1)[:, :curves]
        values, reach = self.bank.values[version[:, None], dataset[:, None], learners], self.reach[version, dataset]
        strength = np.interp(curves, [1, 8], [recipe.alone, 1])

        def factors(deviation: float, curves: int = 1, centre: float = 0.0) -> Array:
            logs = deviation * strength * random.normal(centre, size=(sets, curves))
            return np.exp(logs).astype(np.float32)[..., None]

        self._blend(random, values, reach, version, learners, np.flatnonzero(random.random(sets) < recipe.blend))
        _warp(random, values, reach, np.flatnonzero((random.random(sets) < recipe.warp) & (reach > 4)))
        values[..., STDERR] *= factors(recipe.stderr_scale)
        if bounded:
            _rescale_gains(values, factors(recipe.gain_scale, centre=-0.3))
            _rescale_errors(values, factors(recipe.error_scale) * factors(recipe.learner_scale, curves))
        else:  # an error rate is a loss too
            values[self.bank.metric[version] != "logloss", ..., BOTH_SCORES] -= 1
            values[..., BOTH_SCORES] = np.minimum(values[..., BOTH_SCORES], -1e-3)

        place = random.random(sets) ** (1 if whole else 0.7)  # users seldom show one point
        last = (place * np.where(random.random(sets) < 0.7, reach.clip(max=16), reach)).astype(int)
        later = (reach - last).clip(max=int(2 * MOST_OCTAVES_AHEAD))
        steps = (np.arange(TARGETS) + random.random((sets, 1))) / TARGETS * later[:, None]
        targets = last[:, None] + 1 + steps.astype(int)
        truth = np.take_along_axis(values[..., SCORE], targets[:, None, :], axis=2)
        again = (random.random(sets) < recipe.at_the_last_size / (3 if whole else 1)) & (last > 1) & (later > 1)
        targets[again, 0], truth[again, :, 0] = last[again], _measured_again(values[again], last[again], bounded)
        values[~_windows(random, last, curves, recipe.other_windows * (recipe.whole_variety / 3 if whole else 1))] = (
            np.nan
        )

        group, shift = np.repeat(np.arange(sets), curves), factors(recipe.size_shift * np.log(2))[:, 0]
        return Draw(
            group,
            (ANCHORS * shift)[group],
            values.reshape(-1, *values.shape[2:]),
            (ANCHORS[targets] * shift)[group],
            truth.reshape(-1, TARGETS),
            bounded,
            weight=np.sqrt(later.clip(max=16) / 8)[group, None],
            name=learners.ravel() + 1,
        )

    def _versions(self, random: np.random.Generator, sets: int, bounded: bool, others: float) -> Array:
        metric, full = self.bank.metric, self.bank.splits == 25
        if bounded:
            accuracy, auc_or_f1 = metric == "accuracy", np.isin(metric, ("auc", "f1"))
            shares = [
                (accuracy & full, 1 - others),
                (accuracy & ~full, 0.6 * others),
                (auc_or_f1 & full, 0.3 * others),
                (auc_or_f1 & ~full, 0.1 * others),
            ]
            odds = sum(share * versions / versions.sum() for versions, share in shares)
        else:
            odds = np.select([metric == "logloss", metric == "accuracy"], [2.0, 1.0]) * np.where(full, 3, 1)
        return random.choice(len(metric), sets, p=odds / np.sum(odds))

    def _datasets(self, random: np.random.Generator, version: Array) -> Array:
        cumulative = np.cumsum(self.odds[version], axis=1)
        return (cumulative < random.random((len(version), 1)) * cumulative[:, -1:]).sum(axis=1)

    def _blend(
        self, random: np.random.Generator, values: Array, reach: Array, version: Array, learners: Array, chosen: Array
    ) -> None:
        """Mix in a second dataset: the curves of a task that is part one and part the other."""
        partner = self._datasets(random, version[chosen])
        other = self.bank.values[version[chosen, None], partner[:, None], learners[chosen]]
        share = random.uniform(0, 0.5, (len(chosen), 1, 1, 1)).astype(np.float32)
        mixed = (1 - share) * values[chosen] + share * other
        mixed[..., STDERR] = np.hypot(
            (1 - share[..., 0]) * values[chosen, ..., STDERR], share[..., 0] * other[..., STDERR]
        )
        values[chosen], reach[chosen] = mixed, np.minimum(reach[chosen], self.reach[version[chosen], partner])


def _measured_again(values: Array, last: Array, bounded: bool) -> Array:
    """A stand-in for a second measurement at the last size: the next score, less the usual rise of one step."""
    earlier, following, later = (values[np.arange(len(last)), :, last + step, SCORE] for step in (-2, 1, 2))
    again = following - (later - earlier) / 4
    return again.clip(0, 1) if bounded else np.minimum(again, following / 2)


def _windows(random: np.random.Generator, last: Array, curves: int, chance: float) -> Array:
    """`[set, curve, anchor]`: which points are seen."""
    sets = len(last)
    starts_late, is_sparse, may_stop_early = random.random((3, sets, 1)) < chance
    back = last[:, None] - INDEX
    span = np.where(starts_late, random.integers(1, 13, (sets, 1)), len(INDEX))
    stride = np.where(is_sparse, random.choice([1, 2, 2, 2, 2, 3, 4, 6], (sets, 1)), 1)
    holes = is_sparse & (stride == 1) & (back > 0) & (random.random(back.shape) < 0.5)
    seen = (back >= 0) & (back <= np.maximum(span, stride)) & (back % stride == 0) & ~holes
    # Some learners stopped earlier than their rivals, as those do that a race has dropped.
    stopped = may_stop_early & (random.random((sets, 1)) < 0.3) & (random.random((sets, curves)) < 0.4)
    early = np.where(stopped, random.integers(1, 7, (sets, curves)), 0)
    return seen[:, None] & (back[:, None] >= early[..., None])


def _warp(random: np.random.Generator, values: Array, reach: Array, chosen: Array) -> None:
    """The same learning, sooner or later: stretch the size axis and read the curves off between anchors."""
    at = np.minimum(INDEX * np.exp(random.uniform(-0.4, 0.4, (len(chosen), 1))), INDEX[-1] - 0.01)
    left = at.astype(int)
    share, by_anchor = (at - left).astype(np.float32)[..., None, None], values.transpose(0, 2, 1, 3)
    by_anchor[chosen] = (1 - share) * by_anchor[chosen[:, None], left] + share * by_anchor[chosen[:, None], left + 1]
    reach[chosen] = (left < reach[chosen, None]).sum(axis=1) - 1


def _rescale_gains(values: Array, factor: Array) -> None:
    """The same task with more label noise, or less: held-out scores move towards chance, or away from it."""
    chance = np.nanmin(values[:, :, :1, SCORE], axis=1, initial=0.5, keepdims=True)
    best = np.nanmax(values[..., SCORE], axis=(1, 2), initial=0.51, keepdims=True)
    factor = np.minimum(factor, (1 - chance) / (best - chance))
    held_out = (chance + factor * (values[..., SCORE] - chance)).clip(0, 1)
    values[..., TRAIN_SCORE] = (
        1 - (1 - values[..., TRAIN_SCORE]) * (1.01 - held_out) / (1.01 - values[..., SCORE])
    ).clip(0, 1)
    values[..., SCORE] = held_out
    values[..., STDERR] *= factor


def _rescale_errors(values: Array, factor: Array) -> None:
    """The same task with rows added that every learner gets right, or with such rows removed."""
    factor = np.minimum(factor, 1 / (1 - np.nanmin(values[..., SCORE], axis=(1, 2), initial=0.9, keepdims=True)))
    values[..., BOTH_SCORES] = (1 - (1 - values[..., BOTH_SCORES]) * factor[..., None]).clip(0, 1)
    values[..., STDERR] *= factor
