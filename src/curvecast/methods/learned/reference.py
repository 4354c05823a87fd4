"""Learning from whole curves of similar projects: how did the network's forecasts miss on those?

The reference curves are cut where the user's end, and forecast. A Gaussian process carries their misses over to the
user's curves, as far as the two looked alike up to the cut. A curve that is unlike any of them is left alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array, interpolate_rows
from curvecast.curves import Curves
from curvecast.methods.learned.features import blocks
from curvecast.methods.learned.knots import KNOTS
from curvecast.methods.learned.model import Beliefs
from curvecast.methods.learned.scales import link, scale_of
from curvecast.methods.learned.uncertainty import MEDIAN, spread
from curvecast.methods.shared.merging import merge_close_points

MOST_PRECEDENTS = 500  # the nearest; the work grows with their cube
SHORTEST_REACH = 1.3  # a reference curve is cut at least this many times below its last size
ONE_AND_FOUR_OCTAVES = [3, 8]  # in KNOTS

# These constants were fitted on the sources of folds 0, 1 and 3, with relevant references and irrelevant ones.
# How much a difference in each trait counts.
SIZE, SPAN, LEVEL, PACE, CHANGE, OUTLOOK = 0.05, 0.2, 0.28, 0.14, 0.28, 0.43
LAWFUL = 2.5  # not fitted: only exact laws have much to say of an exact law
# The variances of a miss's parts, in units of the forecast's spread.
OF_KIN, OF_CLOSE_KIN, OF_LEARNER, OF_DATASET, NOISE = 0.63, 1.7, 0.9, 0.03, 0.12
CLOSER = 8.7  # how fast the likeness of close kin fades with distance
OUTLYING = 0.9  # larger misses are compressed, so that no one curve decides
ROOM, SLACK = 2.0, 0.6  # a stranger is this many times as far from the reference as its datasets are apart, plus this
CAUTION, NARROWING = 0.8, 0.7  # the band's width: the weight of the network's own, and the factor on the reference's


@dataclass(frozen=True)
class Precedents:
    """Reference curves, as they looked at the cut, and how the forecast then missed."""

    traits: Array  # [curve, trait]
    learner: Array
    dataset: Array
    misses: Array  # [curve, knot]

    def __getitem__(self, which: Array) -> "Precedents":
        return Precedents(*(values[which] for values in vars(self).values()))


def with_reference(
    beliefs: Beliefs, segments: Curves, reference: Curves, foresee: Callable[[Curves, int], Beliefs]
) -> Beliefs:
    """`foresee` forecasts curves with the network that serves one of the segments."""
    own_family = np.where(pd.Index(segments.family).isin(reference.family), segments.family, "")
    change, traits = beliefs.change.copy(), _traits(beliefs)
    for alike in _members(np.round(4 * np.log2(segments.last_sizes))).values():
        cut, whole = _cut(reference, np.median(segments.last_sizes[alike]))
        if not len(cut):
            continue
        precedents = _precedents(foresee(cut, alike[0]), cut, whole)
        for family, places in _members(own_family[alike]).items():
            rows, others = alike[places], precedents[cut.family != family]
            if len(others.misses):
                change[rows] = _adapted(
                    change[rows], beliefs.usual_miss[rows], traits[rows], segments.learner[rows], others
                )
    return replace(beliefs, change=change)


def _members(labels: Array) -> dict[object, Array]:
    return pd.Series(labels).groupby(labels).indices


def _cut(reference: Curves, size: float) -> tuple[Curves, Curves]:
    """As near to the size as each curve allows: after its second point, and well before its last."""
    second = reference.sizes[:, :2].max(axis=1)
    cut = np.minimum(np.maximum(1.05 * size, second), reference.last_sizes / SHORTEST_REACH)
    usable = cut >= second
    return reference[usable].up_to(cut[usable]), reference[usable]


def _precedents(beliefs: Beliefs, segments: Curves, whole: Curves) -> Precedents:
    whole, described = merge_close_points(scale_of(segments).shown(whole)), beliefs.described
    reach = np.log2(whole.last_sizes[:, None]) - described.octave[:, None]
    ahead, knots = np.minimum(KNOTS, reach), np.tile(KNOTS, (len(whole), 1))
    (truth,) = interpolate_rows(
        described.octave[:, None] + ahead, np.log2(whole.sizes), link(whole.scores, whole.metric.bounded)
    )
    median, width = interpolate_rows(ahead, knots, beliefs.change[..., MEDIAN], beliefs.usual_miss)
    misses = (truth - described.level[:, None] - median) / width.clip(min=1e-9)
    misses[:, 0] = 0  # the last point is no news
    # Beyond a curve's end its last miss stands, and fades.
    misses *= np.sqrt(reach / np.maximum(KNOTS, reach))
    return Precedents(_traits(beliefs), segments.learner, segments.dataset_index, misses)


def _traits(beliefs: Beliefs) -> Array:
    described, usual_miss = beliefs.described, beliefs.usual_miss[:, ONE_AND_FOUR_OCTAVES]
    traits = [
        SIZE * described.octave,
        SPAN * blocks(described.features, "span", "point_counts"),
        LEVEL * described.level,
        PACE * blocks(described.features, "pace"),
        CHANGE * blocks(described.features, "change_from_last")[:, 1::2],
        OUTLOOK * beliefs.change[:, ONE_AND_FOUR_OCTAVES, MEDIAN] / usual_miss,
        OUTLOOK * np.log(usual_miss),
        LAWFUL * beliefs.lawful,
    ]
    return np.column_stack(traits).astype(float)


def _adapted(change: Array, usual_miss: Array, traits: Array, learner: Array, precedents: Precedents) -> Array:
    nearness = _distances(traits[:: -(-len(traits) // 64)], precedents.traits).min(axis=0)
    precedents = precedents[np.sort(np.argsort(nearness, kind="stable")[:MOST_PRECEDENTS])]
    apart, away = (_distances(given, precedents.traits) for given in (precedents.traits, traits))
    same_dataset = precedents.dataset[:, None] == precedents.dataset
    usually_apart = apart.min(axis=1, where=~same_dataset, initial=1).mean()
    relevance = 1 / (1 + (away.min(axis=1, keepdims=True) / (ROOM * usually_apart + SLACK)) ** 3)

    among = _covariance(apart, precedents.learner, precedents.learner) + OF_DATASET * same_dataset
    inverse, misses = np.linalg.inv(among + NOISE * np.eye(len(among))), np.arcsinh(precedents.misses / OUTLYING)
    evidence, towards = inverse @ misses, _covariance(away, learner, precedents.learner)
    shift = relevance * OUTLYING * np.sinh(towards @ evidence) * usual_miss

    # What the correction leaves of each dataset's misses, when it is learned from the others, gives the band's width.
    from_others = OUTLYING * np.sinh(misses - np.linalg.solve(inverse * same_dataset, evidence))
    weights = (towards / (OF_KIN + OF_CLOSE_KIN)) ** 2 / np.sqrt(same_dataset.sum(axis=1))
    remaining = NARROWING * weights @ (precedents.misses - from_others).clip(-4, 4) ** 2
    remaining *= (usual_miss / spread(change)) ** 2
    stretch = ((remaining + CAUTION) / (weights.sum(axis=1, keepdims=True) + CAUTION)) ** (relevance / 2)
    stretch[:, 0] = stretch[:, 1]
    median = change[..., MEDIAN, None]
    return median + shift[..., None] + stretch[..., None] * (change - median)


def _covariance(distance: Array, first_learners: Array, second_learners: Array) -> Array:
    codes = pd.factorize(np.concatenate([first_learners, second_learners]))[0]
    same_learner = codes[: len(first_learners), None] == codes[len(first_learners) :]
    return np.exp(-(distance**2) / 2) * (OF_KIN + OF_LEARNER * same_learner) + OF_CLOSE_KIN * np.exp(-CLOSER * distance)


def _distances(first: Array, second: Array) -> Array:
    return np.sqrt(((first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T).clip(min=0))
