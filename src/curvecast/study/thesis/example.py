"""One curve, and what each of the thesis's methods makes of it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Task
from curvecast.methods.mds.method import scaled_neighbours
from curvecast.methods.options import MdsOptions
from curvecast.methods.table import Spec
from curvecast.study.results import Result
from curvecast.study.sources.families import lcdb_names
from curvecast.study.sources.subset import narrow
from curvecast.study.terms import LEARNER_NAMES, SCORE_NAMES


def write_example(reference: Path, methods: dict[str, Any], place: str, result: Result) -> None:
    """`place` is LEARNER/DATASET/SEGMENT/TARGET, and `methods` has each method's kind and options."""
    specs = {name: Spec(**spec) for name, spec in methods.items()}
    curves, (learner, dataset, segment, target) = Curves.load(reference), place.split("/")
    table = example(curves, specs, learner, dataset, segment, target)
    table.attrs["score"] = score = SCORE_NAMES.get(curves.metric.name, curves.metric.name)
    name = lcdb_names()[int(dataset)]
    dataset = f"{name} (OpenML dataset {dataset})" if name else f"OpenML dataset {dataset}"
    result.write(table, learner=LEARNER_NAMES[learner], dataset=dataset, segment=segment, target=target, score=score)


def example(
    reference: Curves, specs: dict[str, Spec], learner: str, dataset: str, segment: str, target: str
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
        return specs[method].build()(replace(task, targets=at[None])).prediction[0]

    series = {
        "seen": (sizes[seen], scores[seen]),
        "unseen": (sizes[~seen], scores[~seen]),
        "truth": (task.targets[0], curve.scores_at(task.targets)[0]),
        "MMF fit": (line, predict("MMF", line)),
        "Last line": (sizes[sizes >= float(segment)], predict("Last", sizes[sizes >= float(segment)])),
        **{method: (task.targets[0], predict(method, task.targets[0])) for method in specs},
    }
    tables = [pd.DataFrame({"series": name, "size": x, "value": y}) for name, (x, y) in series.items()]
    neighbours = scaled_neighbours(task, MdsOptions(**specs["MDS"].options)).to_table()
    neighbours = neighbours[neighbours["size"] <= float(target)].rename(
        columns={"score": "value", "dataset": "neighbour"}
    )
    return pd.concat([*tables, neighbours[["size", "value", "neighbour"]].assign(series="neighbour")]).dropna(
        subset="value"
    )
