import numpy as np

from curvecast.fitting.engine import fit, pack_points
from curvecast.fitting.models import MODELS
from curvecast.fitting.starts import fixed_starts
from curvecast.methods import neighbours  # noqa: F401  # compiles as it is imported


def main() -> None:
    one = np.ones((1, 1))
    fit(MODELS["mmf4"], pack_points(one, one, one), fixed_starts(MODELS["mmf4"], 1), "adam", steps=1)
