"""Where the evidence behind an answer is thin."""

from collections.abc import Iterator
from types import SimpleNamespace

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast._helpers.text import counted
from curvecast.curves import Curves
from curvecast.wording.sentences import subject

LONG_REACH = 30  # times the last size
COIN, NO_FIT = 0.55, -0.98  # on curvecast's scale: an accuracy or AUC of 0.55 or a correlation of 0.1; an R² of 0.02
NO_RISE = 0.02


def caveats(curves: Curves, farthest: float | Array) -> Iterator[str]:
    """`farthest` is the largest size that each curve's answer speaks of."""
    if (few := curves.lengths < 3).any():
        yield (
            f"Thin evidence for {_names(curves, few)}: with one or two sizes, a forecast rests mostly on what other "
            "curves did. Measure at least four."
        )
    if (stuck := _at_chance(curves)).any():
        yield (
            f"Thin evidence for {_names(curves, stuck)}: the {curves.metric.name} may still be at chance, and nothing "
            "shows whether it will ever rise."
        )
    if (far := (reach := farthest / curves.last_sizes) > LONG_REACH).any():
        yield (
            f"Thin evidence for {_names(curves, far)}: the answer reaches {reach[far].max():,.0f} times beyond what "
            "was measured. Measure again on the way."
        )


def _at_chance(curves: Curves) -> Array:
    """No better than a coin or a constant, and no better than at the start."""
    chance = COIN if curves.metric.bounded else NO_FIT if curves.metric.name == "R²" else -np.inf
    noise = np.nan_to_num(np.fmax.reduce(curves.stderrs, axis=1))
    last, first = curves.last_scores, curves.scores[:, 0]
    # A score far below a coin's has room to double, so a small rise there is no longer chance.
    has_not_risen = last - first <= np.maximum(NO_RISE * np.minimum(1, 5 * np.abs(first)), 2 * noise)
    return (curves.lengths > 2) & (last <= chance) & (has_not_risen | (not curves.metric.bounded))


def _names(curves: Curves, which: Array) -> str:
    first, others = which.argmax(), int(which.sum()) - 1
    name = subject(SimpleNamespace(learner=curves.learner[first], dataset=curves.dataset[first]))
    return f"{name} and {counted(others, 'other curve')}" if others else name
