"""A curve that follows a power law more closely than chance allows is continued by that law."""

from dataclasses import replace

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.methods.learned.knots import KNOTS
from curvecast.methods.learned.model import Beliefs
from curvecast.methods.learned.scales import SMALLEST_LOSS, Scale, link
from curvecast.methods.learned.uncertainty import MEDIAN

EXPONENTS, HALVINGS = np.geomspace(0.02, 2.5, 7), 16  # the first guesses; how often the step is halved
# Misfits are shares of the curve's range. At the threshold, the law and the network count the same.
THRESHOLDS = {3: 3e-4, 4: 1e-4, 5: 7e-4, 6: 1e-3}  # by the number of points
NARROWING = 0.05  # of the network's band, since even an exact law may end


def with_exact_laws(beliefs: Beliefs, segments: Curves, scale: Scale) -> Beliefs:
    if not len(chosen := np.flatnonzero(segments.rising)):
        return beliefs
    octaves, bounded = np.log2(segments.sizes[chosen]), segments.metric.bounded
    ahead = beliefs.described.octave[chosen, None] + KNOTS - np.nanmax(octaves, axis=1, keepdims=True)
    misfit, law = np.full(len(chosen), np.inf), np.zeros((len(segments), len(KNOTS)))
    for power in scale.lawful_powers:
        scores = segments.scores[chosen]
        fit, continued = _fit(octaves, np.sign(scores) * np.abs(scores) ** power, ahead, segments.metric.range[1])
        law[chosen[fit < misfit]] = (np.sign(continued) * np.abs(continued) ** (1 / power))[fit < misfit]
        misfit = np.minimum(misfit, fit)

    threshold = np.interp(segments.lengths[chosen], list(THRESHOLDS), list(THRESHOLDS.values()))
    doubt = (np.maximum(misfit, _known_noise(segments[chosen])) / threshold).clip(max=1e9)
    trust = 1 / (1 + doubt[:, None, None] ** 4)
    by_law = link(scale.inward(law)[chosen], bounded) - beliefs.described.level[chosen, None]
    change = beliefs.change.copy()
    narrow = by_law[..., None] + NARROWING * (change[chosen] - change[chosen, :, MEDIAN, None])
    change[chosen] += trust * (narrow - change[chosen])
    lawful = beliefs.lawful.copy()
    lawful[chosen] = trust.ravel()
    return replace(beliefs, change=change, lawful=lawful)


def _fit(octaves: Array, scores: Array, ahead: Array, best: float) -> tuple[Array, Array]:
    """Each curve's misfit to `limit - b * size**-exponent`, and that law so many octaves `ahead`."""
    known = ~np.isnan(octaves)
    count, x = known.sum(axis=1), np.nan_to_num(octaves - octaves[:, :1])
    last = np.nanmax(scores, axis=1, keepdims=True)
    span = (last - scores[:, :1]).clip(min=SMALLEST_LOSS)
    # Where less than the range is left to gain, that is the yardstick, or a steep curve's tail would count for nothing.
    yardsticks = np.where(known, (best - scores).clip(1e-12 * span, span), np.inf)
    weights, finest = yardsticks**-2.0, yardsticks.min(axis=1)

    def mean_of(values: Array, rows: Array | slice) -> Array:
        return (weights[rows] * values).sum(axis=1, keepdims=True) / weights[rows].sum(axis=1, keepdims=True)

    mean = mean_of(np.nan_to_num(scores), slice(None))
    y = np.nan_to_num(scores - mean)

    def solve(exponent: Array, rows: Array | slice) -> tuple[Array, Array]:
        decay = np.exp2(-exponent * x[rows])
        centre = mean_of(decay, rows)
        decay -= centre
        slope = mean_of(decay * y[rows], rows) / mean_of(decay**2, rows)
        squares = (weights[rows] * (y[rows] - slope * decay) ** 2).sum(axis=1)
        return np.sqrt(squares / (count[rows] - 3).clip(min=1)), mean[rows] - slope * centre

    misfits = np.array([solve(exponent, slice(None))[0] for exponent in EXPONENTS])
    exponent, misfit, step = EXPONENTS[misfits.argmin(axis=0), None], misfits.min(axis=0), EXPONENTS[1] / EXPONENTS[0]
    steepness = 1 + np.log(span[:, 0] / finest)
    for _ in range(HALVINGS):
        step **= 0.5
        rows = np.flatnonzero(misfit < 0.004 + steepness * np.log(step) / 2)  # the others cannot come close any more
        for tried in (exponent[rows] * step, exponent[rows] / step):
            fit = solve(tried, rows)[0]
            better = fit < misfit[rows]
            exponent[rows[better]], misfit[rows[better]] = tried[better], fit[better]
    limit = solve(exponent, slice(None))[1]
    # Three points always fit, so they count only if the law's limit is the best score too.
    misfit = misfit + np.where(count == 3, np.abs(limit[:, 0] - best) / finest, 0)
    possible = (limit[:, 0] <= best + 0.02 * finest) & (exponent[:, 0] >= EXPONENTS[0])
    limit = np.minimum(limit, best)
    return np.where(possible, misfit, np.inf), limit + (last - limit) * np.exp2(-exponent * ahead)


def _known_noise(curves: Curves) -> Array:
    """As a share of each curve's range. Scores with few digits, or with standard errors, fit exactly only by luck."""
    noise = np.nan_to_num(np.fmax.reduce(curves.stderrs, axis=1))
    for decimals in (2, 3):
        rounded = ~(np.abs(curves.scores - curves.scores.round(decimals)) > 1e-9).any(axis=1)
        noise = np.maximum(noise, rounded * 10.0**-decimals / 12**0.5)
    return noise / (curves.last_scores - curves.scores[:, 0])
