"""Which fits to make, and what each should cost. Light to import: the Snakefile uses it."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

# Seconds for one fit on HIGGS, scoring included: fixed + at_4096 × (rows / 4096) ^ power.
COSTS = {
    "SVCl": (0.005, 0.01, 1.0),
    "SVCp": (0.01, 0.8, 1.7),
    "SVCr": (0.01, 1.4, 1.7),
    "SVCs": (0.01, 1.1, 1.7),
    "xTrs": (0.07, 0.5, 1.05),
    "GrBo": (0.04, 2.1, 1.1),
    "rFor": (0.08, 1.0, 1.1),
    "MLP": (0.04, 1.3, 1.0),
    "KNei": (0.01, 0.1, 1.3),
    "dTre": (0.003, 0.1, 1.15),
}
CHEAP = (0.004, 0.015, 1.0)


class Fit(NamedTuple):
    learner: str
    size: int
    outer_seed: int
    inner_seed: int

    @property
    def cost(self) -> float:
        fixed, at_4096, power = COSTS.get(self.learner, CHEAP)
        return fixed + at_4096 * (self.size / 4096) ** power


def all_fits(learners: Iterable[str], sizes: Iterable[int], outer_seeds: int, inner_seeds: int) -> list[Fit]:
    return [Fit(*values) for values in product(learners, sizes, range(outer_seeds), range(inner_seeds))]
