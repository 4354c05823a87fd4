"""Training examples: sets of segments with what followed them, described as the network sees them."""

from dataclasses import dataclass, fields

import numpy as np

from curvecast.arrays import Array
from curvecast.curves import COLUMNS, Curves, Metric
from curvecast.methods.features import describe, link
from curvecast.names import LEARNERS

CURVES = len(LEARNERS)  # in a set
TARGETS = 6


@dataclass(frozen=True)
class Examples:
    """`[set, curve, …]` arrays. The first six are the network's inputs."""

    features: Array
    level: Array
    octave: Array
    name: Array
    group: Array
    ahead: Array
    truth: Array  # [set, curve, target], on the link scale
    weight: Array  # the same shape; 0 where there is no truth
    bounded: Array  # [set]

    def __getitem__(self, sets: Array) -> "Examples":
        return Examples(*(values[sets] for values in vars(self).values()))

    @classmethod
    def join(cls, parts: list["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


@dataclass(frozen=True)
class Shown:
    """What each set shows besides its curves."""

    name: Array
    rivals: Array
    train_scores: Array
    stderrs: Array
    size: Array

    @classmethod
    def at_random(cls, random: np.random.Generator, sets: int, everything: float, nothing: float) -> "Shown":
        draw = random.random(sets)
        extras = (draw < everything) | (
            (draw < 1 - nothing) & (random.random((4, sets)) < [[0.3], [0.6], [0.6], [0.6]])
        )
        return cls(*[*extras, (draw < everything) | (random.random(sets) < 0.8)])


def assemble(
    random: np.random.Generator,
    sizes: Array,
    values: Array,
    target_sizes: Array,
    truth: Array,
    weight: Array,
    bounded: bool,
    shown: Shown,
) -> Examples:
    """From `sizes[set, point]` and `values[set, curve, point, 3]`, NaN where unseen, and targets `[set, target]`."""
    sets = len(values)
    seen = ~np.isnan(values[..., 0])
    present = seen.sum(axis=2) > 0
    seen[..., 0] |= ~present  # a curve that is absent keeps its place with one point that nothing learns from
    set_, curve, point = np.nonzero(seen)
    packed = np.full((4, sets, CURVES, seen.sum(axis=2).max()), np.nan, np.float32)
    place = np.cumsum(seen, axis=2)[set_, curve, point] - 1
    packed[0, set_, curve, place] = sizes[set_, point]
    packed[1:, set_, curve, place] = values[set_, curve, point].T
    packed[1, ~present, 0] = 0.5 if bounded else -1
    packed[2, ~shown.train_scores] = packed[3, ~shown.stderrs] = np.nan

    labels = np.zeros(sets * CURVES)
    points = dict(zip(COLUMNS, packed.reshape(4, sets * CURVES, -1), strict=True))
    segments = Curves(labels, labels, labels, **points, metric=Metric(bounded=bounded), shares=False)
    name = shown.name[:, None] * np.arange(1, CURVES + 1)
    described = describe(segments, name.ravel(), np.repeat(shown.size, CURVES))
    level, octave = (values.reshape(sets, CURVES).astype(np.float32) for values in (described.level, described.octave))

    # Users have fewer learners than LCDB, so a set is often several small groups.
    groups = np.where(shown.name & shown.train_scores & shown.stderrs, 1, random.choice([1, 1, 2, 4, 8], sets))
    group = random.integers(0, groups[:, None], (sets, CURVES))
    group = np.where(present & shown.rivals[:, None], group, -1 - np.arange(CURVES))
    known = present[..., None] & ~np.isnan(truth)
    return Examples(
        described.features.reshape(sets, CURVES, -1),
        level,
        octave,
        name,
        group,
        (np.log2(target_sizes)[:, None] - octave[..., None]).astype(np.float32),
        np.where(known, link(truth, bounded), level[..., None]).astype(np.float32),
        (known * weight[:, None, None]).astype(np.float32),
        np.full(sets, bounded),
    )
