"""Fill the cache of compiled kernels. This needs no pandas and no data, so it can run while LCDB is read."""

import numpy as np

from curvecast.methods.mds import neighbours  # noqa: F401  # compiles as it is imported
from curvecast.methods.models import MODELS
from curvecast.methods.parametric.engine import fit, pack_points
from curvecast.methods.parametric.starts import fixed_starts


def compile_mds_and_mmf() -> None:
    one = np.ones((1, 1))
    fit(MODELS["mmf4"], pack_points(one, one, one), fixed_starts(MODELS["mmf4"], 1), "adam", steps=1)
