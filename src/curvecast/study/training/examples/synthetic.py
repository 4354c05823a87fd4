"""Generated curves, for what LCDB lacks: slow power laws, huge sizes, dense and uneven spacing, smooth losses."""

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.learned.uncertainty import MOST_OCTAVES_AHEAD
from curvecast.study.training.examples.assembly import CURVES, TARGETS, Examples, Shown, assemble
from curvecast.study.training.examples.channels import TRAIN_SCORE

MOST_POINTS = 40


def draw_synthetic(random: np.random.Generator, sets: int, bounded: bool) -> Examples:
    """The error leaves chance level around a knee, and then falls as a power law towards a floor."""

    def related(centre: float, between_sets: float, within: float) -> Array:
        shared = between_sets * random.normal(size=(sets, 1, 1))
        return centre + shared + within * random.normal(size=(sets, CURVES, 1))

    shares, seen = _spacings(random, sets)
    ahead = MOST_OCTAVES_AHEAD * ((np.arange(TARGETS) + random.random((sets, TARGETS))) / TARGETS) ** 1.7
    x = np.hstack([shares, np.exp2(ahead)])[:, None]
    chance = random.choice([0.5, 0.5, 0.3, 0.7, 0.9, 0.99], (sets, 1, 1))
    knee = np.exp2(related(-6.5, 3.0, 1.0))
    exponent, sharpness = np.exp(related(-1.0, 0.45, 0.2)).clip(0.05, 1.3), np.exp(related(0.2, 0.4, 0.2))
    floor = chance * 0.8 / (1 + np.exp(-related(-2.2, 1.7, 0.5)))
    error = floor + (chance - floor) * (1 + (x / knee) ** sharpness) ** (-exponent / sharpness)
    error *= np.exp(np.exp(related(-4.2, 0.7, 0)) * np.sin(np.log(x) * related(1, 0.3, 0.2) + related(0, 3, 0.5)))

    noise = np.exp(related(-4.3, 1.0, 0.3)).clip(max=0.15) * x.clip(1 / 64, 16) ** -related(0.2, 0.1, 0)
    if bounded:
        odds = error.clip(1e-4, 0.995) / (1 - error.clip(1e-4, 0.995))
        noisy = 1 / (1 + odds * np.exp(1.5 * noise * random.normal(size=error.shape)))
        stderr = 1.5 * noise * odds / (1 + odds) ** 2
    else:
        noisy, stderr = -error * np.exp(noise * random.normal(size=error.shape)), noise * error
    stderr = stderr * np.sqrt(random.chisquare(3, error.shape) / 3)
    values = np.stack([noisy, np.full_like(noisy, np.nan), stderr], axis=-1)[:, :, :MOST_POINTS]

    # The training error lies below the test error, and meets it at the floor or stays near zero.
    below = np.where(random.random((sets, 1, 1)) < 0.5, floor**2 / error, 0.05 * error) * np.exp(related(0, 0.3, 0.1))
    perfect = 1 if bounded else 0
    values[..., TRAIN_SCORE] = (perfect - np.minimum(below, error).clip(1e-4, 1))[..., :MOST_POINTS]
    values[~np.broadcast_to(seen[:, None], values.shape[:3])] = np.nan
    last_size = np.exp2(random.uniform(7, 22, (sets, 1)))
    chances = {"rivals": 0.4, "train_scores": 0.15, "stderrs": 0.5, "size": 0.8}
    shown = Shown(name=np.zeros(sets, bool), **{extra: random.random(sets) < odds for extra, odds in chances.items()})
    targets, truth = last_size * np.exp2(ahead), noisy[..., MOST_POINTS:]
    return assemble(random, last_size * shares, values, targets, truth, np.ones(sets), bounded, shown)


def _spacings(random: np.random.Generator, sets: int) -> tuple[Array, Array]:
    """Ascending sizes as shares of the last, evenly spaced on a linear or a log scale; and which are measured."""
    count = np.where(
        random.random(sets) < 0.8, random.integers(2, 11, sets), random.integers(11, MOST_POINTS + 1, sets)
    )
    back = np.arange(MOST_POINTS)[::-1]
    along = (back / (count[:, None] - 1)).clip(max=1)
    span = np.minimum(random.uniform(0.4, 2.5, (sets, 1)) * (count[:, None] - 1), random.uniform(3, 9, (sets, 1)))
    first = np.minimum(1 / count[:, None], random.uniform(0.02, 0.3, (sets, 1)))
    linear = random.random((sets, 1)) < 0.4
    return np.where(linear, 1 - along * (1 - first), np.exp2(-span * along)), back < count[:, None]
