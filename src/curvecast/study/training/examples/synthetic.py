"""Generated curves, for what the real ones lack: other shapes, paces, spacings and kinds of noise."""

from dataclasses import dataclass

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.learned.knots import MOST_OCTAVES_AHEAD
from curvecast.methods.learned.scales import link, unlink
from curvecast.study.training.examples.assembly import TARGETS, Draw

SPARSE_POINTS, DENSE_POINTS = 14, 72


@dataclass(frozen=True)
class Dice:
    """Random `[curve, 1]` values, which the curves of one set share in part or in full."""

    random: np.random.Generator
    group: Array

    def normal(self, centre: float | Array, between_sets: float, within: float = 0.0) -> Array:
        """How much rivals differ in a parameter differs from set to set."""
        shared, likeness = self.random.normal(size=(2, self.group[-1] + 1, 1))[:, self.group]
        own = np.exp(0.8 * likeness) * self.random.normal(size=shared.shape)
        return centre + between_sets * shared + within * own

    def uniform(self, low: float | Array = 0.0, high: float | Array = 1.0, count: int = 1) -> Array:
        return low + (high - low) * self.random.random((self.group[-1] + 1, count))[self.group]

    def chance(self, odds: float) -> Array:
        return self.uniform() < odds


def draw_synthetic(random: np.random.Generator, sets: int, curves: int, bounded: bool, dense: bool = False) -> Draw:
    dice = Dice(random, np.repeat(np.arange(sets), curves))
    back, seen = _spacings(dice, dense)
    farthest = np.where(dice.chance(0.25), MOST_OCTAVES_AHEAD, np.exp(dice.uniform(0 if dense else 1, 2)))
    ahead = farthest * ((np.arange(TARGETS) + dice.uniform(count=TARGETS)) / TARGETS) ** 1.4
    ahead[:, :1] *= dice.chance(0.6)
    octaves, points = np.hstack([back, ahead]), back.shape[1]
    # Sizes in the billions are tokens or examples seen, by a model that is small for them.
    huge = dice.chance(0.55 if dense else 0.2)
    last_octave = np.where(huge, dice.uniform(22, 40), dice.uniform(4, 22))
    limited = dice.uniform() < np.where(huge, 0.8, 0.2)
    error, floor = _errors(dice, octaves, -back[:, :1], limited, bounded)

    perfect = 1 if bounded else 0
    linked = link(perfect - error, bounded)
    noise, deviation = _noise(dice, octaves, linked, dense, bounded)
    scores = unlink(linked + noise, bounded)
    # Repeats often share a part of their noise, such as their test rows, which a standard error does not show.
    stated = deviation * dice.uniform(0.6, 1.1) * np.sqrt(random.chisquare(4, octaves.shape) / 4)
    stderrs = (unlink(linked + stated, bounded) - unlink(linked - stated, bounded)) / 2
    # The training error lies below the test error, and meets it at the floor or stays near zero.
    below = np.where(dice.chance(0.5), floor**2 / error, 0.05 * error) * np.exp(dice.normal(0, 0.3, 0.1))
    train_scores = perfect - np.minimum(below, error).clip(1e-4)
    values = np.stack([scores, train_scores, stderrs], axis=-1)[:, :points]
    values[~seen] = np.nan
    sizes = np.exp2(last_octave + octaves)
    return Draw(dice.group, sizes[:, :points], values, sizes[:, points:], scores[:, points:], bounded)


def _spacings(dice: Dice, dense: bool) -> tuple[Array, Array]:
    """Ascending octaves up to 0, evenly spaced on a linear or a log scale; and which of them are measured."""
    most = DENSE_POINTS if dense else SPARSE_POINTS
    count = np.floor(np.exp(dice.uniform(np.log(12 if dense else 2.5), np.log(most + 1))))
    back = np.arange(most)[::-1]
    along = (back / (count - 1)).clip(max=1)
    step = np.where(dice.chance(0.5), 1, np.exp(dice.uniform(-0.9, 0.8)))
    span = np.minimum(step * (count - 1), dice.uniform(3, 8) if dense else 12)
    first = np.where(dice.chance(0.7), 1 / count, dice.uniform(0.01, 0.3))
    linear = dice.chance(0.8 if dense else 0.2)
    return np.where(linear, np.log2(1 - along * (1 - first)), -span * along), back < count


def _errors(dice: Dice, octaves: Array, span: Array, limited: Array, bounded: bool) -> tuple[Array, Array]:
    """The error leaves its start around a knee, and then falls as a power law towards a floor, which is also given.

    A model that is `limited` by its own size learns in one short rush, and has a high floor.
    """
    progress = _progress(dice, octaves)
    knee, sharpness = (
        dice.normal(-0.8 * span + 0.7 * ~limited, 2.7, 0.6),
        np.exp(dice.normal(limited * 0.7 - 0.1, 0.5, 0.1)),
    )
    exponent = np.exp(dice.normal(limited * 0.5 - 1.1, 0.5, 0.1)).clip(0.04, 1.5)
    left = np.exp2(-exponent / sharpness * np.logaddexp2(0, sharpness * (progress - knee)))

    at_chance = np.array([0.5, 0.5, 0.5, 0.5, 0.67, 0.75, 0.75, 0.9, 0.99, 1])[dice.uniform(0, 10).astype(int)]
    start = np.where(dice.chance(0.6), at_chance, dice.uniform(0.1, 0.95)) if bounded else np.ones_like(knee)
    kind = dice.uniform()
    no_floor, small_gains = (kind < 0.2) & ~limited, kind > 0.9
    odds = dice.normal(np.select([no_floor, small_gains, limited], [-6, 2.5, 0.1], -0.9), 1.0, 0.25)
    floor = start / (1 + np.exp(-odds))
    # Pre-trained rivals start apart, and draw together.
    gain = (start - floor) * np.exp(dice.chance(0.5) * dice.normal(0, 0, 0.2).clip(-1, 1))
    gain *= np.select([kind > 0.985, kind > 0.955], [-1, 0], 1)  # some get worse, and some learn nothing
    error = (floor + gain * left).clip(1e-5, 1 if bounded else None)
    return error, floor


def _progress(dice: Dice, octaves: Array) -> Array:
    """The octaves as the learner feels them: its progress wanders, may change its pace once, and may meet a limit."""
    progress = octaves.copy()
    amplitude = np.exp(dice.normal(-1.6, 0.7)).clip(max=0.5)
    for frequency in (0.6, 1.5):
        phase = dice.normal(0, 3, 0.4)
        progress += amplitude / frequency * np.sin(octaves * frequency * np.exp(dice.normal(0, 0.3)) + phase)
    change = dice.chance(0.2) * dice.uniform(-0.7, 0.9)
    progress += change * np.logaddexp2(0, 2 * (octaves - dice.normal(0, 3, 0.5))) / 2
    limit, firmness = np.where(dice.chance(0.2), dice.normal(1.5, 3, 1), 50), dice.uniform(0.5, 1.5)
    return progress - np.logaddexp2(0, firmness * (progress - limit)) / firmness


def _noise(dice: Dice, octaves: Array, linked: Array, dense: bool, bounded: bool) -> tuple[Array, Array]:
    """On the link scale, with its standard deviation. It fades with size, and rivals and neighbours share some."""
    pace = np.ptp(linked, axis=1, keepdims=True) / np.ptp(octaves, axis=1, keepdims=True)
    level = (pace + 0.003) * np.exp(dice.normal(-1.4 if bounded else -2.1, 1.1, 0.15))
    level += dice.chance(0.5 if bounded else 0.2) * np.exp(dice.normal(-3.6, 1, 0.15))
    deviation = level.clip(max=0.5) * np.exp2(-dice.normal(0.12, 0.12) * octaves.clip(-6, 4))
    own, shared = dice.random.standard_t(4, (2, *octaves.shape)) / 1.3
    share = dice.uniform() ** 2 * 0.8
    noise = np.sqrt(1 - share) * own + np.sqrt(share) * shared[np.searchsorted(dice.group, dice.group)]
    if dense:
        memory = dice.uniform(0, 0.7)
        noise[:, 1:-TARGETS] = np.sqrt(1 - memory**2) * noise[:, 1:-TARGETS] + memory * noise[:, : -TARGETS - 1]
        noise -= dice.chance(0.2) * (dice.random.random(noise.shape) < 0.03) * dice.random.exponential(6, noise.shape)
    return deviation * noise, deviation
