"""Training examples: segments with what followed them, described as the network sees them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import COLUMNS, Curves
from curvecast.methods.learned.features import LOSS_AS_SCORE, describe
from curvecast.methods.learned.knots import MOST_OCTAVES_AHEAD, knot_weights
from curvecast.methods.learned.model import network_inputs
from curvecast.methods.learned.scales import LOSS, link, unlink
from curvecast.metrics import ACCURACY
from curvecast.study.training.examples.channels import SCORE, STDERR, TRAIN_SCORE

TARGETS = 6
EXTRAS = ("name", "train_scores", "stderrs", "size")

# Arrays with a row for each curve: the network's inputs, and for each target the `truth` on the link scale, its
# `weight` (0 where there is none), and more.
Examples = dict[str, Array]


@dataclass(frozen=True)
class Draw:
    """Groups of rivals, each group's curves one after another."""

    group: Array  # [curve], ascending from 0
    sizes: Array  # [curve, point]
    values: Array  # [curve, point, channel], NaN where unseen
    target_sizes: Array  # [curve, target]
    truth: Array  # [curve, target], NaN where unknown
    bounded: bool
    weight: Array | float = 1.0  # [curve, target]
    name: Array | int = 0  # [curve]


def assemble(random: np.random.Generator, draw: Draw, shown: dict[str, float], evenness: float) -> Examples:
    """Each group shows each of EXTRAS with the chance in `shown`.

    With an `evenness` of 0 a miss counts in units of the score, and with 1 in units of what its group gains by then.
    """
    kept = ~np.isnan(draw.values[..., SCORE]).all(axis=1)
    group, sizes, values, truth = draw.group[kept], draw.sizes[kept], draw.values[kept], draw.truth[kept]
    shows = {extra: (random.random(group[-1] + 1) < shown[extra])[group] for extra in EXTRAS}
    segments = _segments(sizes, values, draw.bounded)
    segments.train_scores[~shows["train_scores"]] = np.nan
    segments.stderrs[~shows["stderrs"]] = np.nan
    name = np.where(shows["name"], np.broadcast_to(draw.name, kept.shape)[kept], 0)
    described = describe(segments, name, shows["size"])

    ahead = (np.log2(draw.target_sizes[kept]) - described.octave[:, None]).clip(0, MOST_OCTAVES_AHEAD)
    score = unlink(described.level, draw.bounded)
    pace = described.pace * (0.9 * score * (1 - score) + 0.02 if draw.bounded else LOSS_AS_SCORE / 2)
    group_pace = np.bincount(group, pace)[group] / np.bincount(group)[group]
    in_scores, in_paces = 0.018 + 0.004 * ahead, (0.2 + 0.4 * ahead) * group_pace[:, None].clip(0.0016, 0.06)
    outcomes = {
        "ahead": ahead,
        "knot_weights": knot_weights(ahead),
        "truth": np.where(np.isnan(truth), described.level[:, None], link(truth, draw.bounded)),
        "weight": np.broadcast_to(draw.weight, draw.truth.shape)[kept] * ~np.isnan(truth),
        "usual_miss": in_scores ** (1 - evenness) * in_paces**evenness,
    }
    outcomes = {key: array.astype(np.float32) for key, array in outcomes.items()}
    return network_inputs(described, name, group) | outcomes | {"bounded": np.full(len(group), draw.bounded)}


def _segments(sizes: Array, values: Array, bounded: bool) -> Curves:
    """The seen points, moved to the front."""
    seen = ~np.isnan(values[..., SCORE])
    curve, point = np.nonzero(seen)
    place = np.cumsum(seen, axis=1)[curve, point] - 1
    packed: dict[str, Any] = {field: np.full((len(seen), place.max() + 1), np.nan, np.float32) for field in COLUMNS}
    packed["sizes"][curve, place] = sizes[curve, point]
    for field, channel in (("scores", SCORE), ("train_scores", TRAIN_SCORE), ("stderrs", STDERR)):
        packed[field][curve, place] = values[curve, point, channel]
    labels = np.zeros(len(seen))
    return Curves(labels, labels, labels, **packed, metric=ACCURACY if bounded else LOSS)
