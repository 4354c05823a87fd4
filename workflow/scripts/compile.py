import numpy as np
import pandas as pd

from curvecast.curves import Curves
from curvecast.methods.contract import Task, build_method
from curvecast.settings.methods import FitOptions, MdsSpec, thesis_mmf


def main() -> None:
    curves = Curves.from_table(pd.DataFrame({"dataset": 0, "learner": "", "size": [1, 2], "score": 0.5}))
    for spec in (MdsSpec(), thesis_mmf(FitOptions())):
        build_method(spec)(Task(curves.up_to(1), np.array([[2.0]]), reference=curves))
