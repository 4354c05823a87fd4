"""Read a user's curves. Three rules hold for every step:

1. Everything is accounted for. Each column and row is used, or is named as unused.
2. Values check names. Where the two disagree, or neither tells, the user is asked.
3. The reading is shown, in one line; and one refusal lists all the options that are needed.
"""

import warnings
from dataclasses import replace

import pandas as pd
from numpy.typing import ArrayLike

from curvecast.curves import Curves
from curvecast.exceptions import CurvecastError, CurvecastWarning
from curvecast.metrics import Better, Metric
from curvecast.reading.account import Account
from curvecast.reading.cells import cells_of
from curvecast.reading.header import with_header
from curvecast.reading.identity import with_curves
from curvecast.reading.limits import Limits
from curvecast.reading.meaning import find_metric
from curvecast.reading.measurements import measurements, without_notes
from curvecast.reading.names import Name
from curvecast.reading.nested import with_lists_as_rows
from curvecast.reading.numbers import numeric_columns
from curvecast.reading.objects import CurveData, as_table_or_path, is_learning_curve
from curvecast.reading.options import Columns, Options, Where, as_columns, as_conditions, rows_where
from curvecast.reading.pilot import rows_per_group, take_pilot_columns, with_pilot_errors
from curvecast.reading.repeats import averaged
from curvecast.reading.roles import find_roles
from curvecast.reading.row_kinds import by_kind
from curvecast.reading.score_columns import ScoreColumn, find_scores
from curvecast.reading.sizes import find_header, with_size_column
from curvecast.reading.zeros import without_failed_fits

LIMITS = Limits(megabytes=500, rows=5_000_000)


def read_curves(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    metric: str | Metric | None = None,
    better: Better | None = None,
    size: str | None = None,
    score: Columns | None = None,
    learner: str | None = None,
    dataset: str | None = None,
    train: str | None = None,
    stderr: str | None = None,
    where: Where | None = None,
    ignore: Columns | None = None,
    unit: str | None = None,
    decimal: str | None = None,
) -> Curves:
    """Read learning curves, to look at them or to ask several questions of them.

    The options are needed only where the input does not speak for itself; a refusal names them.

    Parameters
    ----------
    data : path, DataFrame, dict, Series, sequence or Curves
        A file or a table, long or wide; a dict of columns or of fold arrays; a score for each size; what
        scikit-learn's ``learning_curve`` returns; or the sizes that go with `scores`.
    scores : array-like, optional
        A score, or a row of repeats, for each size in `data`.
    metric : str or Metric, optional
        What the scores measure, such as "auc" or "rmse". It also picks among several metrics.
    better : {"higher", "lower"}, optional
        The direction of a metric that is not known. Such a metric has no assumed range.
    size, learner, dataset, train, stderr : str, optional
        The columns of sizes, learners, datasets, training scores and standard errors.
    score : str or sequence of str, optional
        The column of scores; or one for each learner.
    where : dict, optional
        Keep only the rows that have these values, as in ``{"split": "test"}`` or ``"split=test"``.
    ignore : str or sequence of str, optional
        Columns that mean nothing.
    unit : str, optional
        What a size counts, such as "tokens" or "hours"; or "share".
    decimal : {".", ","}, optional
        The decimal mark, where nothing shows whether 12,480 is twelve thousand.

    Returns
    -------
    Curves
        With repeats averaged. Its `reading` says how the input was read.

    Examples
    --------
    >>> from curvecast import read_curves
    >>> read_curves({"n": [100, 100, 200], "rmse": [5.0, 7.0, 4.0], "runtime": [3, 4, 9]}).reading
    'Read 1 curve of RMSE (lower is better) at 2 sizes in rows, 1 to 2 repeats. Not used: runtime.'
    """
    options = Options(
        metric=metric,
        better=better,
        unit=unit,
        decimal=decimal,
        size=size,
        learner=learner,
        dataset=dataset,
        train=train,
        stderr=stderr,
        scores=as_columns(score),
        ignore=as_columns(ignore),
        where=as_conditions(where),
    )
    if isinstance(data, Curves):
        if options != Options():
            raise CurvecastError("These curves have been read already. Give the options for reading to read_curves.")
        return data
    options, account = replace(options, from_scikit_learn=scores is None and is_learning_curve(data)), Account()
    with cells_of(as_table_or_path(data, scores), LIMITS) as cells:
        try:
            curves = _read(cells, options, account)
        except CurvecastError:
            if not account.questions:  # otherwise it may only follow from a wrong guess
                raise
        if account.questions:
            raise account.refusal()
    for warning in account.warnings:
        warnings.warn(warning, CurvecastWarning, stacklevel=2)
    return curves


def _read(cells: pd.DataFrame, options: Options, account: Account) -> Curves:
    # Find the table.
    wanted = f"the column {options.size!r}" if options.size else "a column of sizes"
    table = with_header(with_lists_as_rows(cells), lambda top: find_header(top, options.size), wanted)
    all_columns, options = table.columns, options.spelt_as_in(table.columns)
    table = without_notes(table, account)
    if options.where:
        kept = rows_where(table, options.where)
        account.leave_out(table.index[~kept], "outside --where")
        account.used |= set(options.where)
        table = table[kept]

    # Give each column its role.
    table, pilot = take_pilot_columns(table, account)
    table, size = with_size_column(table, options, account)
    numeric = numeric_columns(table)
    roles = find_roles(table, size, numeric, options)
    candidates = pd.Index(roles.others).intersection(numeric, sort=False).tolist()
    columns = find_scores(table, size, candidates, roles.learner is not None, options, account)

    # Make a row for each measurement, and sort those into curves.
    rows, unit = measurements(table, size, columns, options, account)
    columns, name = _name_of_the_scores(columns, rows)
    for column in roles.kinds:
        rows, name = by_kind(rows, table[column], name, column in roles.repeats, options, account)
    rows = with_curves(rows, table, size, roles, columns, account)

    # Say what they measure, and average the repeats.
    metric = find_metric(rows, name, options, account)
    points = averaged(without_failed_fits(rows, table, metric, account), metric)
    curves = Curves.from_table(with_pilot_errors(points, rows, pilot, metric), metric, unit)
    reading = account.line(curves, points["repeats"], all_columns)
    return replace(curves, reading=reading, rows_per_group=rows_per_group(rows, pilot))


def _name_of_the_scores(columns: list[ScoreColumn], rows: pd.DataFrame) -> tuple[list[ScoreColumn], Name]:
    """Learners' names are no part of it. A lone unknown name is a learner's if its scores are shares."""
    first = columns[0]
    if first.learner and (len(columns) > 1 or rows["score"].between(0, 1).all()):
        return columns, replace(first.name, subject="")
    return [replace(column, learner="") for column in columns], first.name
