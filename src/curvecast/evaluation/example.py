"""One curve, and what each of the thesis's methods makes of it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from curvecast.arrays import Array
from curvecast.curves import Curves
from curvecast.errors import CurvecastError
from curvecast.methods import mds
from curvecast.methods.contract import Task, build_method
from curvecast.settings.methods import MdsSpec, MethodSpec
from curvecast.sources.studies import narrow


def example(
    reference: Curves, specs: dict[str, MethodSpec], learner: str, dataset: str, segment: str, target: str
) -> pd.DataFrame:
    """A row for each point drawn; `series` says what it is, and `neighbour` which dataset a neighbour is."""
    curve = narrow(reference, [dataset], [learner])
    sizes = curve.anchors
    names = [f"{size:g}" for size in sizes]
    if segment not in names or target not in names[names.index(segment) + 1 :]:
        raise CurvecastError(
            f"Choose a segment and a larger target among dataset {dataset}'s sizes: {', '.join(names)}."
        )
    task = Task(curve.up_to(float(segment)), np.array([[float(target)]]), reference=reference)
    scores, seen = curve.scores_at(sizes)[0], sizes <= float(segment)
    line = np.geomspace(sizes[0], sizes[-1], 65)

    def predict(method: str, at: Array) -> Array:
        return build_method(specs[method])(replace(task, targets=at[None])).prediction[0]

    series = {
        "seen": (sizes[seen], scores[seen]),
        "unseen": (sizes[~seen], scores[~seen]),
        "truth": (task.targets[0], curve.scores_at(task.targets)[0]),
        "MMF fit": (line, predict("MMF", line)),
        "Last line": (sizes[sizes >= float(segment)], predict("Last", sizes[sizes >= float(segment)])),
        **{method: (task.targets[0], predict(method, task.targets[0])) for method in specs},
    }
    tables = [pd.DataFrame({"series": name, "size": x, "value": y}) for name, (x, y) in series.items()]
    spec = specs["MDS"]
    assert isinstance(spec, MdsSpec)
    neighbours = mds.scaled_neighbours(task, spec.k, spec.weights, spec.scale, spec.exclude).to_table()
    neighbours = neighbours[neighbours["size"] <= float(target)].rename(
        columns={"score": "value", "dataset": "neighbour"}
    )
    return pd.concat([*tables, neighbours[["size", "value", "neighbour"]].assign(series="neighbour")]).dropna(
        subset="value"
    )
