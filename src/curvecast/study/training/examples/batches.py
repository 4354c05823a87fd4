"""An endless stream of batches, mixed from LCDB's curves, other fields' and generated ones."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from curvecast.lcdb_learners import LEARNERS
from curvecast.study.training.examples.assembly import EXTRAS, Draw, Examples, assemble
from curvecast.study.training.examples.from_fields import FieldSampler
from curvecast.study.training.examples.from_lcdb import LcdbSampler
from curvecast.study.training.examples.material import Material
from curvecast.study.training.examples.synthetic import draw_synthetic
from curvecast.study.training.recipe import Recipe

INPUTS = ("features", "level", "octave", "pace", "informs", "name", "group")
CURVES = len(LEARNERS)  # in a set
BATCHES_AT_ONCE = 24
# Numbers of rivals, and their shares of the curves. Most users have one to three.
GROUP_SIZES = {1: 0.4, 3: 0.25, 6: 0.2, 16: 0.15}
LCDB_GROUP_SIZES = {1: 0.33, 3: 0.2, 8: 0.17, 20: 0.3}


@dataclass(frozen=True)
class Ingredient:
    draw: Callable[[np.random.Generator, int, int], Draw]  # takes the number of groups, and of curves in each
    share: float
    shown: dict[str, float]
    evenness: float
    group_sizes: dict[int, float]


def ingredients(material: Material, recipe: Recipe) -> list[Ingredient]:
    lcdb = LcdbSampler(material.lcdb, recipe)
    whole = partial(lcdb.draw, bounded=True, whole=True)
    mix = [Ingredient(whole, recipe.whole_lcdb, dict.fromkeys(EXTRAS, 1.0), 0, {CURVES: 1})]

    def add(draw: Callable[..., Draw], share: float, losses: float, sizes: dict[int, float], **shown: float) -> None:
        for bounded, part in ((True, 1 - losses), (False, losses)):
            mix.append(Ingredient(partial(draw, bounded=bounded), share * part, shown, recipe.evenness, sizes))

    add(lcdb.draw, recipe.parts_of_lcdb, 0.15, LCDB_GROUP_SIZES, name=0.3, train_scores=0.5, stderrs=0.6, size=0.9)
    if material.sources:
        fields = FieldSampler(material.sources, recipe)
        add(fields.draw, recipe.fields, fields.losses, GROUP_SIZES, name=0, train_scores=0.6, stderrs=0.7, size=0.8)
    for dense, part in ((False, 0.7), (True, 0.3)):
        generated = partial(draw_synthetic, dense=dense)
        add(generated, recipe.synthetic * part, 0.4, GROUP_SIZES, name=0, train_scores=0.1, stderrs=0.3, size=0.85)
    return [ingredient for ingredient in mix if ingredient.share]


def batches(material: Material, recipe: Recipe) -> Iterator[Examples]:
    """`[set, curve, …]` arrays. A set holds one group of rivals, or several."""
    random, mix = np.random.default_rng(recipe.seed), ingredients(material, recipe)
    curves = BATCHES_AT_ONCE * recipe.sets * CURVES / sum(ingredient.share for ingredient in mix)
    while True:
        parts = [
            _in_sets(examples(random, ingredient, int(np.ceil(curves * ingredient.share * share / size)), size))
            for ingredient in mix
            for size, share in ingredient.group_sizes.items()
        ]
        sets = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
        order = random.permutation(len(sets["level"]))
        for start in range(0, len(order) - recipe.sets + 1, recipe.sets):
            yield {key: values[order[start : start + recipe.sets]] for key, values in sets.items()}


def examples(random: np.random.Generator, ingredient: Ingredient, groups: int, size: int) -> Examples:
    return assemble(random, ingredient.draw(random, groups, size), ingredient.shown, ingredient.evenness)


def _in_sets(examples: Examples) -> Examples:
    """A group that does not fit into its set goes on in the next, unless it would fill most of one."""
    group = examples["group"]
    if np.bincount(group).max() < CURVES:
        chosen = np.arange(len(group) // CURVES * CURVES).reshape(-1, CURVES)
        return {key: values[chosen] for key, values in examples.items()}
    _, start, count = np.unique(group, return_index=True, return_counts=True)
    present = np.arange(CURVES) < count[:, None]
    sets = {key: values[start[:, None] + np.arange(CURVES) * present] for key, values in examples.items()}
    # The places of absent learners are filled with curves that nothing sees, or learns from.
    return sets | {"group": np.where(present, 0, -1), "weight": sets["weight"] * present[..., None]}
