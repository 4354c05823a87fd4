"""One method's forecasts of one source, made as `predict` makes them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table, write_table
from curvecast.advice.backtest import replay
from curvecast.advice.forecasting import Forecaster
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Method
from curvecast.methods.table import Spec
from curvecast.study.fields.cases import cases
from curvecast.study.sources.fields.catalogue import SOURCES
from curvecast.study.terms import VIEWS

SCORES = ["last", "truth", "prediction", "lower", "upper"]


def write_forecasts(runs: Path, kind: str, options: dict[str, Any], trained: list[Path], forecasts: Path) -> None:
    """A row for each view and forecast. Losses are given as logarithms, and a refusal as no prediction."""
    method = method_for(runs.stem, Spec(kind, options), trained)
    tables = [
        table.assign(view=view)
        for view in VIEWS
        for _, of_metric in read_table(runs).groupby("metric")
        for table in _forecasts(method, of_metric, view)
    ]
    table = pd.concat([table.assign(case=number) for number, table in enumerate(tables)], ignore_index=True)
    write_table(table.assign(source=runs.stem), forecasts)


def method_for(source: str, spec: Spec, trained: list[Path]) -> Method:
    """With the network that has not met the source, if the method has networks."""
    method, fold = spec.build(), SOURCES[source].fold
    if not trained:
        return method
    return lambda task: method(replace(task, trained=trained[0].parent, folds=np.full(len(task.segments), fold)))


def _forecasts(method: Method, runs: pd.DataFrame, view: str) -> Iterator[pd.DataFrame]:
    for cut, reference in cases(runs, view):
        metric = cut.seen.metric
        try:
            table = replay(Forecaster(method, reference=reference), [cut])
        except CurvecastError:
            table = pd.DataFrame({"truth": metric.to_user(cut.truth[:, 0])})
        table = table.assign(last=metric.to_user(cut.seen.last_scores)).reindex(columns=SCORES)
        yield np.log(table.clip(lower=1e-12)) if metric.better == "lower" and not metric.bounded else table
