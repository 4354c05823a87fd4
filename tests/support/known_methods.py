"""Methods whose errors are known, and a study's errors from them."""

import pandas as pd

from curvecast.methods.contract import Forecast, compare_predictions
from curvecast.study.grid.errors import Errors
from curvecast.study.grid.extrapolation import extrapolate


def errors_of(folder, curves, ties="last", **methods):
    files = {name: (folder / f"{name}.parquet", folder / f"{name}-picks.parquet") for name in methods}
    for name, method in methods.items():
        for table, path in zip(extrapolate(curves, curves, method), files[name], strict=True):
            table.sample(frac=1, random_state=0).to_parquet(path)
    return Errors(curves, files, ties)


def peeking(change):
    """A method that knows the truth, and reports `change` of it."""

    def forecast(task):
        names = pd.MultiIndex.from_arrays([task.reference.dataset, task.reference.learner])
        whole = task.reference[names.get_indexer(list(zip(task.segments.dataset, task.segments.learner, strict=True)))]
        prediction = change(whole.scores_at(task.targets))
        return Forecast(prediction, compare_predictions(prediction, task.pairs))

    return forecast


ORACLE, LIAR = peeking(lambda truth: truth), peeking(lambda truth: -truth)
