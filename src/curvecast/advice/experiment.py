"""What `measure` and `race` share: rows, learners and a metric, made ready to fit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd
from rich.console import Console
from rich.progress import Progress
from sklearn.base import is_regressor
from sklearn.metrics import get_scorer_names
from sklearn.pipeline import Pipeline

from curvecast.errors import CurvecastError, unknown
from curvecast.files import PathLike
from curvecast.sources.measuring.learners import estimators_for, prepared
from curvecast.sources.measuring.plan import Fit
from curvecast.sources.measuring.runner import Runner
from curvecast.sources.measuring.sample import Sample
from curvecast.sources.tables.columns import classify
from curvecast.sources.tables.rows import plain_if_possible, read_rows, sample_table, without_row_numbers
from curvecast.threads import available_threads


@dataclass(frozen=True)
class Experiment:
    sample: Sample
    estimators: dict[str, Any]
    scoring: str

    @contextmanager
    def fitting(
        self, time_limit: float, cores: int | None, journal: PathLike | None, progress: bool
    ) -> Iterator[Callable[[list[Fit], str], pd.DataFrame]]:
        """Yields a function that makes fits, under a progress bar with the given title."""
        if not time_limit > 0 or (cores is not None and cores < 1):
            raise CurvecastError("The time limit and the number of cores must be above 0.")
        workers = min(cores or available_threads(), available_threads())
        runner = Runner(self.sample, self.estimators, self.scoring, time_limit, workers, journal)
        # No refreshing thread: workers are forked while the bar is up.
        bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False, disable=not progress)

        def fit(fits: list[Fit], title: str) -> pd.DataFrame:
            task = bar.add_task(title, total=sum(fit.cost for fit in fits))
            return runner.run(fits, lambda cost: bar.update(task, advance=cost, refresh=True))

        with runner, bar:
            yield fit


def set_up(data: Any, label: Any, learners: Any, scoring: str | None, repeats: int, largest: int | None) -> Experiment:
    if repeats < 1:
        raise CurvecastError("There must be at least one repeat.")
    named, objects = _sort_learners(learners)
    imported = {name: _imported(name) for name in named if "." in name or ":" in name}
    named = [name for name in named if name not in imported]
    given = (imported | objects).values()
    classes = bool(named) or not all(map(is_regressor, given))
    scoring = scoring or ("accuracy" if classes else "neg_root_mean_squared_error")
    if scoring not in get_scorer_names() or not classify(scoring).kind:
        raise unknown("scoring", scoring, [name for name in get_scorer_names() if classify(name).kind])
    if isinstance(label, str):
        if not isinstance(data, str | Path | pd.DataFrame):
            raise CurvecastError(
                "With the name of a label column, give a path or a DataFrame; with an array, give the labels."
            )
        table, labels = read_rows(data, label, classes)
        # A pipeline may name any column.
        table = table if any(isinstance(item, Pipeline) for item in given) else without_row_numbers(table)
        features = table if objects else plain_if_possible(table)
    else:
        features, labels = data if hasattr(data, "shape") else np.asarray(data), np.asarray(label)
    estimators = estimators_for(named, features) | {name: prepared(item, features) for name, item in imported.items()}
    # A pipeline object prepares the columns itself.
    estimators |= {
        name: item if isinstance(item, Pipeline) else prepared(item, features) for name, item in objects.items()
    }
    return Experiment(sample_table(features, labels, repeats, 1, largest or len(labels), classes), estimators, scoring)


def _sort_learners(learners: Any) -> tuple[list[str], dict[str, Any]]:
    if isinstance(learners, Mapping):
        return [], {str(name): estimator for name, estimator in learners.items()}
    given = [learners] if isinstance(learners, str) or hasattr(learners, "fit") else list(learners)
    objects = {type(item).__name__: item for item in given if not isinstance(item, str)}
    named = [item for item in given if isinstance(item, str)]
    if len(objects) + len(named) < len(given) or not given:
        raise CurvecastError(
            "Give at least one learner; and where two estimators are of one class, name them in a dict."
        )
    return named, objects


def _imported(path: str) -> Any:
    try:
        found = resolve_name(path)
        return found() if isinstance(found, type) or not hasattr(found, "fit") else found
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise CurvecastError(f"Cannot make the learner {path!r}: {error}.") from None
