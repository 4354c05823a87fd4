"""Examples from LCDB, varied so that its few datasets stand for many."""

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.learned.uncertainty import MOST_OCTAVES_AHEAD
from curvecast.study.training.examples.assembly import CURVES, TARGETS, Examples, Shown, assemble
from curvecast.study.training.examples.bank import ANCHORS, Bank
from curvecast.study.training.examples.channels import BOTH_SCORES, SCORE, STDERR, TRAIN_SCORE
from curvecast.study.training.recipe import Recipe

INDEX = np.arange(len(ANCHORS))


class LcdbSampler:
    def __init__(self, bank: Bank, recipe: Recipe) -> None:
        self.bank, self.recipe = bank, recipe
        self.reach = np.where(~np.isnan(bank.values[..., SCORE]), INDEX, -1).max(axis=(2, 3))  # [version, dataset]
        _, family, members = np.unique(bank.family, return_inverse=True, return_counts=True)
        # Twins add little to each other; long curves have more to teach.
        self.odds = np.where(self.reach > 0, self.reach.clip(max=20), 0) / np.sqrt(members[family])

    def draw(self, random: np.random.Generator, sets: int, bounded: bool) -> Examples:
        recipe = self.recipe
        version = self._versions(random, sets, bounded)
        dataset = self._datasets(random, version)
        values, reach = self.bank.values[version, dataset], self.reach[version, dataset]
        shown = Shown.at_random(random, sets, recipe.everything, recipe.nothing)
        strength = np.where(shown.rivals, 1.0, recipe.alone)

        def factors(deviation: float, curves: int = 1, centre: float = 0.0) -> Array:
            logs = deviation * strength[:, None] * random.normal(centre, size=(sets, curves))
            return np.exp(logs).astype(np.float32)[..., None]

        self._blend(random, values, reach, version, np.flatnonzero(random.random(sets) < recipe.blend))
        _warp(random, values, reach, np.flatnonzero((random.random(sets) < recipe.warp) & (reach > 4)))
        values[..., STDERR] *= factors(recipe.stderr_scale)
        if bounded:
            _rescale_gains(values, factors(recipe.gain_scale, centre=-0.3))
            _rescale_errors(values, factors(recipe.error_scale) * factors(recipe.learner_scale, CURVES))
        else:  # an error rate is a loss too
            values[self.bank.metric[version] != "logloss", ..., BOTH_SCORES] -= 1
            values[..., BOTH_SCORES] = np.minimum(values[..., BOTH_SCORES], -1e-3)

        last = (random.random(sets) * np.where(random.random(sets) < 0.7, reach.clip(max=16), reach)).astype(int)
        later = (reach - last).clip(max=int(2 * MOST_OCTAVES_AHEAD))
        steps = (np.arange(TARGETS) + random.random((sets, 1))) / TARGETS * later[:, None]
        targets = last[:, None] + 1 + steps.astype(int)
        truth = np.take_along_axis(values[..., SCORE], targets[:, None, :], axis=2)
        values[~self._windows(random, last, shown)] = np.nan

        shift = factors(recipe.size_shift * np.log(2))[:, 0]
        weight = np.sqrt(later.clip(max=16) / 8)
        sizes = ANCHORS * shift
        return assemble(random, sizes, values, ANCHORS[targets] * shift, truth, weight, bounded, shown)

    def _versions(self, random: np.random.Generator, sets: int, bounded: bool) -> Array:
        metric, full = self.bank.metric, self.bank.splits == 25
        if bounded:
            others = self.recipe.other_versions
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

    def _blend(self, random: np.random.Generator, values: Array, reach: Array, version: Array, chosen: Array) -> None:
        """Mix in a second dataset: the curves of a task that is part one and part the other."""
        partner = self._datasets(random, version[chosen])
        other = self.bank.values[version[chosen], partner]
        share = random.uniform(0, 0.5, (len(chosen), 1, 1, 1)).astype(np.float32)
        mixed = (1 - share) * values[chosen] + share * other
        mixed[..., STDERR] = np.hypot(
            (1 - share[..., 0]) * values[chosen, ..., STDERR], share[..., 0] * other[..., STDERR]
        )
        values[chosen], reach[chosen] = mixed, np.minimum(reach[chosen], self.reach[version[chosen], partner])

    def _windows(self, random: np.random.Generator, last: Array, shown: Shown) -> Array:
        """`[set, curve, anchor]`: which points are seen."""
        sets = len(last)
        chance = self.recipe.other_windows * np.where(shown.name, 0.3, 1.0)[:, None]
        starts_late, is_sparse, may_stop_early = random.random((3, sets, 1)) < chance
        back = last[:, None] - INDEX
        span = np.where(starts_late, random.integers(0, 13, (sets, 1)), len(INDEX))
        stride = np.where(is_sparse, random.choice([1, 2, 2, 2, 3, 4, 6], (sets, 1)), 1)
        holes = is_sparse & (stride == 1) & (back > 0) & (random.random(back.shape) < 0.5)
        seen = (back >= 0) & (back <= span) & (back % stride == 0) & ~holes
        # Some learners stopped earlier than their rivals, as those do that a race has dropped.
        stopped = may_stop_early & (random.random((sets, 1)) < 0.5) & (random.random((sets, CURVES)) < 0.4)
        early = np.where(stopped, random.integers(1, 7, (sets, CURVES)), 0)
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
