"""The datasets and learners that settings or a path name."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.exceptions import unknown


def among(kind: str, labels: Array, wanted: Sequence[object]) -> Array:
    """Which labels are wanted; all, if none are named."""
    names = pd.Index(labels).astype(str)
    for name in map(str, wanted):
        if name not in names:
            raise unknown(kind, name, names.unique())
    return names.isin(list(map(str, wanted))) if wanted else np.ones(len(labels), bool)


def narrow(curves: Curves, datasets: Sequence[object], learners: Sequence[object]) -> Curves:
    curves = curves[among("dataset", curves.dataset, datasets)]
    return curves[among("learner", curves.learner, learners)]
