"""An endless stream of batches, mixed from LCDB's curves and synthetic ones."""

from collections.abc import Iterator

import numpy as np

from curvecast.study.training.examples.assembly import Examples
from curvecast.study.training.examples.augmentation import LcdbSampler
from curvecast.study.training.examples.bank import Bank
from curvecast.study.training.examples.synthetic import draw_synthetic
from curvecast.study.training.recipe import Recipe

INPUTS = ("features", "level", "octave", "name", "group", "ahead")
BATCHES_AT_ONCE = 12


def batches(bank: Bank, recipe: Recipe) -> Iterator[Examples]:
    random, lcdb = np.random.default_rng(recipe.seed), LcdbSampler(bank, recipe)
    sets = BATCHES_AT_ONCE * recipe.sets
    mix = [
        (lcdb.draw, True, 1 - recipe.synthetic - recipe.losses),
        (lcdb.draw, False, recipe.losses),
        (draw_synthetic, True, 0.6 * recipe.synthetic),
        (draw_synthetic, False, 0.4 * recipe.synthetic),
    ]
    while True:
        examples = Examples.join(
            [draw(random, int(np.ceil(share * sets)), bounded) for draw, bounded, share in mix if share]
        )
        for chosen in random.permutation(len(examples.level))[:sets].reshape(-1, recipe.sets):
            yield examples[chosen]
