"""Which learners are LCDB's, by their short names or by scikit-learn's."""

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.lcdb_learners import LEARNERS

CODES = {name: code for code, names in enumerate(LEARNERS.items(), 1) for name in names} | {"SVC": 3}
COMMON = ("MLP", "SGD", "Perceptron")  # anyone may call a model so


def name_codes(learners: Array) -> Array:
    """1 + each learner's place in LEARNERS, or 0. A module's path before a name, and `()` after it, do not count."""
    place, names = pd.factorize(learners)
    return np.array([CODES.get(str(name).removesuffix("()").split(".")[-1], 0) for name in names], np.int64)[place]


def known_names(segments: Curves) -> Array:
    """Common names stand for LCDB's learners only beside others of its names."""
    codes, dataset = name_codes(segments.learner), segments.dataset_index
    telling = (codes > 0) & ~pd.Index(segments.learner).isin(COMMON)
    return np.where(telling | (np.bincount(dataset, telling & ~segments.constant)[dataset] > 0), codes, 0)
