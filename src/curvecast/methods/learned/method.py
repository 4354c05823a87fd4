"""Learned: a small network, trained on real and generated curves, that gives quantiles and odds for pairs."""

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.methods.contract import Forecast, Task, pick
from curvecast.methods.learned.knots import knot_weights
from curvecast.methods.learned.model import Beliefs, believe
from curvecast.methods.learned.power_law import with_exact_laws
from curvecast.methods.learned.reference import with_reference
from curvecast.methods.learned.scales import scale_of, unlink
from curvecast.methods.learned.uncertainty import MEDIAN, log_odds_of_beating, spread
from curvecast.methods.options import LearnedOptions


def forecast(task: Task, options: LearnedOptions) -> Forecast:
    segments = task.segments
    folds = np.zeros(len(segments), int) if task.folds is None else task.folds

    def foresee(curves: Curves, folds: Array) -> Beliefs:
        scale = scale_of(curves)
        return with_exact_laws(believe(scale.shown(curves), options.sees, task.trained, folds), curves, scale)

    beliefs = foresee(segments, folds)
    if options.adapts and task.reference is not None:
        beliefs = with_reference(
            beliefs, segments, task.reference, lambda curves, like: foresee(curves, np.full(len(curves), folds[like]))
        )
    weights = knot_weights(np.log2(task.targets) - beliefs.described.octave[:, None])
    linked = beliefs.described.level[:, None, None] + weights @ _never_falling(beliefs.change, segments.rising)
    shown = unlink(linked, segments.metric.bounded).reshape(len(segments), -1)
    quantiles, loadings = scale_of(segments).outward(shown).reshape(linked.shape), weights @ beliefs.loadings
    standing = (linked[..., MEDIAN], spread(linked), loadings)
    first, second = (tuple(values[curves] for values in standing) for curves in task.pairs.T)
    log_odds = log_odds_of_beating(first, second)
    return Forecast(
        prediction=quantiles[..., MEDIAN],
        picks=pick(log_odds, np.zeros(1)),
        quantiles=quantiles,
        probabilities=(1 + np.tanh(log_odds / 2)) / 2,
        loadings=loadings,
    )


def _never_falling(change: Array, rising: Array) -> Array:
    """A curve that has only risen is not expected to fall back, though its band allows for that."""
    median = change[..., MEDIAN]
    lift = np.maximum.accumulate(median.clip(min=0), axis=1) - median
    return change + (lift * rising[:, None])[..., None]
