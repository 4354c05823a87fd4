"""Tables for the figures whose target is the largest anchor."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from curvecast.exceptions import unknown
from curvecast.study.grid.errors import Errors, mean
from curvecast.study.grid.means import as_published, subject_column, tidy
from curvecast.study.terms import COMPARISONS, METRICS, THESIS_METHODS, in_figure_order

SUBJECTS = (*THESIS_METHODS, *COMPARISONS)


def by_pair(errors: Errors, segment: int) -> pd.DataFrame:
    """Each pair's binary error."""
    values = [mean(errors.of(subject, "binary_error", _cell(errors, segment)))[:, 0] for subject in SUBJECTS]
    table = tidy(values, subject=SUBJECTS, pair=range(len(errors.first)))
    table.insert(1, "learner", errors.learners[errors.first[table["pair"]]])
    table.insert(2, "rival", errors.learners[errors.second[table.pop("pair")]])
    return table


def by_dataset(errors: Errors, segment: int, subjects: Sequence[str]) -> pd.DataFrame:
    """Each curve's absolute error."""
    values = [errors.of(subject, "absolute_error", _cell(errors, segment)) for subject in subjects]
    return tidy(values, **{subject_column(subjects): subjects}, dataset=errors.datasets, learner=errors.learners)


def by_learner(errors: Errors, first: int, count: int = 5) -> pd.DataFrame:
    """The mean absolute error by segment, for some of the learners. `attrs` has axis limits that suit all of them."""
    values = [mean(as_published(errors, subject, "absolute_error", errors.to_last_anchor)) for subject in SUBJECTS]
    table = tidy(values, subject=SUBJECTS, learner=errors.learners, segment=errors.anchors[:-1])
    methods, comparisons = (table["value"][table["subject"].isin(names)] for names in (THESIS_METHODS, COMPARISONS))
    margin = 0.05 * (comparisons.max() - comparisons.min())
    table.attrs["limits"] = [[0, 1.05 * methods.max()], [comparisons.min() - margin, comparisons.max() + margin]]
    return table[table["learner"].isin(in_figure_order(errors.learners)[first : first + count])]


def spread_by_segment(errors: Errors, over_datasets: bool = False) -> pd.DataFrame:
    """Mean, median and quartiles over learners or pairs; or, with the means in the other order, over datasets."""
    tables = []
    for subject in SUBJECTS:
        for metric in METRICS:
            values = mean(as_published(errors, subject, metric, errors.to_last_anchor), axis=1 if over_datasets else 0)
            lower, median, upper = pd.DataFrame(values).quantile([0.25, 0.5, 0.75]).to_numpy()
            labels = {"subject": subject, "metric": metric, "segment": errors.anchors[:-1]}
            numbers = {"mean": mean(values), "median": median, "lower_quartile": lower, "upper_quartile": upper}
            tables.append(pd.DataFrame(labels | numbers))
    return pd.concat(tables).dropna()


def _cell(errors: Errors, segment: int) -> np.ndarray:
    if segment not in errors.anchors[:-1]:
        raise unknown("segment", segment, errors.anchors[:-1].astype(int))
    return errors.to_last_anchor[errors.anchors[:-1] == segment]
