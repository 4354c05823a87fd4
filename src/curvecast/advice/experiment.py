"""What `measure` and `race` share: rows, learners and a metric, made ready to fit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from rich.console import Console
from rich.progress import Progress
from scipy.sparse import issparse, sparray, spmatrix
from sklearn.base import BaseEstimator, is_regressor
from sklearn.metrics import get_scorer_names
from sklearn.pipeline import Pipeline

from curvecast._helpers.files import PathLike
from curvecast._helpers.threads import available_threads
from curvecast.exceptions import CurvecastError, unknown
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.fits import Fit
from curvecast.measuring.learners import named_estimators, plain_if_possible, prepared
from curvecast.measuring.runner import Runner
from curvecast.measuring.sample import Sample, sample_table
from curvecast.reading.rows import check_labels, read_rows, without_row_numbers

Rows: TypeAlias = PathLike | pd.DataFrame | ArrayLike | sparray | spmatrix
Learner: TypeAlias = str | BaseEstimator | Callable[[], BaseEstimator]
Learners: TypeAlias = Learner | Sequence[Learner] | Mapping[str, Learner]

OF_CLASS_ONE = ("f1", "precision", "recall", "jaccard", "average_precision")


@dataclass(frozen=True)
class Experiment:
    sample: Sample
    estimators: dict[str, BaseEstimator]
    scoring: str

    @contextmanager
    def fitting(
        self, time_limit: float, cores: int | None, journal: PathLike | None, progress: bool
    ) -> Iterator[Callable[[list[Fit], str], pd.DataFrame]]:
        """Yields a function that makes fits, under a progress bar with the given title."""
        cores = None if cores == -1 else cores  # as in scikit-learn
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


def set_up(
    data: Rows, label: str | ArrayLike, learners: Learners, scoring: str | None, repeats: int, largest: int | None
) -> Experiment:
    if repeats < 1:
        raise CurvecastError("There must be at least one repeat.")
    estimators = named_estimators(learners)
    classes = not all(map(is_regressor, estimators.values()))
    scoring = scoring or ("accuracy" if classes else "neg_root_mean_squared_error")
    if scoring not in get_scorer_names():
        raise unknown("scoring", scoring, get_scorer_names())
    if isinstance(label, str):
        if not isinstance(data, str | Path | pd.DataFrame):
            raise CurvecastError(
                "With the name of a label column, give a path or a DataFrame; with an array, give the labels."
            )
        features, labels = read_rows(data, label, classes)
    else:
        features, labels = _as_features(data), np.squeeze(np.asarray(label))
        check_labels(labels, "the labels", classes)
    if scoring in OF_CLASS_ONE and (len(pd.unique(labels)) != 2 or 1 not in list(pd.unique(labels))):
        raise CurvecastError(
            f"{scoring} scores class 1 of two classes. Code the labels as 0 and 1, or score by "
            f"{'roc_auc' if scoring == 'average_precision' else scoring + '_macro'}."
        )
    # A pipeline may name any column, and prepares them itself.
    if isinstance(features, pd.DataFrame) and not any(isinstance(item, Pipeline) for item in estimators.values()):
        features = without_row_numbers(features)
        features = plain_if_possible(features) if set(estimators) <= set(LEARNERS) else features
    ready = {
        name: item if isinstance(item, Pipeline) else prepared(item, features) for name, item in estimators.items()
    }
    return Experiment(sample_table(features, labels, repeats, 1, largest or len(labels), classes), ready, scoring)


def _as_features(data: Any) -> Any:
    """Something whose rows can be picked by number."""
    return data.tocsr() if issparse(data) else data if hasattr(data, "shape") else np.asarray(data)
