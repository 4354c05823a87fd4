"""Training examples: sets of segments with what followed them, described as the network sees them."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import COLUMNS, Curves
from curvecast.lcdb_learners import LEARNERS
from curvecast.methods.learned.features import describe, link
from curvecast.metrics import ACCURACY, Metric
from curvecast.study.training.examples.channels import SCORE, STDERR, TRAIN_SCORE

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
        shows_all, shows_some = draw < everything, draw < 1 - nothing
        chances = {"name": 0.3, "rivals": 0.6, "train_scores": 0.6, "stderrs": 0.6}
        extras = {extra: shows_all | (shows_some & (random.random(sets) < odds)) for extra, odds in chances.items()}
        return cls(**extras, size=shows_all | (random.random(sets) < 0.8))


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
    """From `sizes[set, point]` and `values[set, curve, point, channel]`, NaN where unseen; targets likewise."""
    sets = len(values)
    seen = ~np.isnan(values[..., SCORE])
    present = seen.sum(axis=2) > 0
    seen[..., 0] |= ~present  # a curve that is absent keeps its place with one point that nothing learns from
    set_, curve, point = np.nonzero(seen)
    place = np.cumsum(seen, axis=2)[set_, curve, point] - 1  # seen points move to the front
    packed = {field: np.full((sets, CURVES, place.max() + 1), np.nan, np.float32) for field in COLUMNS}
    packed["sizes"][set_, curve, place] = sizes[set_, point]
    for field, channel in (("scores", SCORE), ("train_scores", TRAIN_SCORE), ("stderrs", STDERR)):
        packed[field][set_, curve, place] = values[set_, curve, point, channel]
    packed["scores"][~present, 0] = 0.5 if bounded else -1
    packed["train_scores"][~shown.train_scores] = np.nan
    packed["stderrs"][~shown.stderrs] = np.nan

    labels = np.zeros(sets * CURVES)
    points: dict[str, Any] = {field: array.reshape(sets * CURVES, -1) for field, array in packed.items()}
    segments = Curves(labels, labels, labels, **points, metric=ACCURACY if bounded else Metric("loss", "lower", low=0))
    name = np.where(shown.name[:, None], np.arange(1, CURVES + 1), 0)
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
