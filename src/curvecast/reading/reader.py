"""Read a user's curves, from a file or a DataFrame."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
from numpy.typing import ArrayLike

from curvecast._helpers.files import PathLike
from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError
from curvecast.reading.cells import STANDARD_INPUT, Limits, read_cells, with_named_index
from curvecast.reading.header import with_header
from curvecast.reading.layout import Names, could_be_header, find_layout
from curvecast.reading.measurements import to_curves
from curvecast.reading.objects import CurveData, as_table_or_path

LIMITS = Limits(megabytes=500, rows=5_000_000)


@contextmanager
def cells_of(source: PathLike | pd.DataFrame, limits: Limits) -> Iterator[pd.DataFrame]:
    """A source's cells. Errors raised in the block get its name in front."""
    is_table = isinstance(source, pd.DataFrame)
    name = "The table" if is_table else "Standard input" if source == STANDARD_INPUT else str(source)
    try:
        yield with_named_index(source) if is_table else read_cells(source, limits)
    except CurvecastError as error:
        joint = ", " if str(error).startswith("row") else ": " if str(error)[0].isupper() else " "
        raise CurvecastError(f"{name}{joint}{error}") from None


def read_curves(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    metric: str | None = None,
    size: str | None = None,
    score: str | None = None,
    learner: str | None = None,
    dataset: str | None = None,
    train: str | None = None,
    stderr: str | None = None,
) -> Curves:
    """Read learning curves, to look at them or to ask several questions of them.

    Parameters
    ----------
    data : path, DataFrame, dict, Series, sequence or Curves
        A file or a table, long or wide; a dict of columns; a score for each size; what scikit-learn's
        ``learning_curve`` returns; or the sizes that go with `scores`.
    scores : array-like, optional
        A score, or a row of repeats, for each size in `data`.
    metric : str, optional
        What the scores measure, such as "auc" or "rmse", where their column's name does not tell.
    size, score, learner, dataset, train, stderr : str, optional
        The columns of sizes, scores, learners, datasets, training scores and standard errors, where their
        names do not tell.

    Returns
    -------
    Curves
        With repeats averaged.

    Examples
    --------
    >>> from curvecast import read_curves
    >>> curves = read_curves({"n": [100, 100, 200], "rmse": [5.0, 7.0, 4.0]})
    >>> curves.metric.to_user(curves.scores).tolist()
    [[6.0, 4.0]]
    """
    if isinstance(data, Curves):
        return data
    names = Names(size, score, learner, dataset, train, stderr)
    wanted = (
        f"the column {size!r}"
        if size
        else "a column of sizes (n, size, train_size, samples, …; or name it with --size)"
    )
    with cells_of(as_table_or_path(data, scores), LIMITS) as cells:
        table = with_header(cells, lambda row: could_be_header(row, names), wanted)
        return to_curves(table, find_layout(table, names, metric))
