"""Cheap experiments on a sample of rows: does a column tie rows together in a way that flatters a random split?"""

from functools import cached_property

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.measuring.preparation import with_dates_as_numbers

MOST_ROWS, MOST_COLUMNS = 1500, 200
CLEARLY, WORSE = 3.0, 1.15  # standard errors; times the loss


class Probe:
    """`table` is typed. Losses are squared errors of the label's rank, or of its indicators."""

    def __init__(self, table: pd.DataFrame, labels: Array, classes: bool) -> None:
        self.table, self.labels, self.classes = table, labels, classes

    @cached_property
    def target(self) -> Array:
        if not self.classes:
            return pd.Series(self.labels).rank(pct=True).to_numpy(np.float32)[:, None]
        commonest = pd.Series(self.labels).value_counts().index[:20].to_numpy()
        return (self.labels[:, None] == commonest).astype(np.float32)

    def share_explained(self, codes: Array) -> float:
        """Of the label's variance, by a column's values; about 0 where they mean nothing."""
        counts = np.bincount(codes)
        explained = sum((np.bincount(codes, part) ** 2 / counts).sum() for part in self.target.T)
        within = ((self.target**2).sum(dtype=float) - explained) / max(1, len(codes) - len(counts))
        return float(1 - within / max(self.target.var(axis=0).sum(), 1e-12))

    def is_smooth_in(self, values: pd.Series) -> bool:
        """Neighbouring values have like labels, as a quantity's have, and an identifier's have not."""
        means = pd.DataFrame(self.target).groupby(values.to_numpy()).mean().to_numpy()
        correlation = 1 - (np.diff(means, axis=0) ** 2).mean() / (2 * means.var(axis=0).mean())
        return bool(correlation > min(0.5, CLEARLY / np.sqrt(len(means))))

    def others_give_it_away(self, name: object, codes: Array) -> bool:
        """By the other columns a row's nearest is of its own group, and tells more of its label than a stranger."""
        rows = np.argsort(np.random.default_rng(0).permutation(codes.max() + 1)[codes], kind="stable")[:MOST_ROWS]
        others, codes = self.table.drop(columns=name).iloc[rows], codes[rows]
        points = _as_points(others.loc[:, [not _only_renames(cells, codes) for _, cells in others.items()]])
        distances = (points**2).sum(axis=1) - 2 * points @ points.T
        np.fill_diagonal(distances, np.inf)
        nearest, stranger = (
            distances.argmin(axis=1),
            np.where(codes[:, None] == codes, np.inf, distances).argmin(axis=1),
        )
        if not points.size or (codes[nearest] == codes).mean() < 0.1 + 3 / len(np.unique(codes)):
            return False
        target = self.target[rows]
        return _is_clearly_worse(*(((target[other] - target) ** 2).sum(axis=1) for other in (stranger, nearest)))

    def the_future_is_harder(self, times: pd.Series) -> bool:
        """A forest that has only earlier rows does worse than one that has as many, some from the same period."""
        from sklearn.ensemble import ExtraTreesRegressor

        random = np.random.default_rng(0)
        rows = random.permutation(len(times))[:MOST_ROWS]
        rows = rows[np.argsort(times.to_numpy()[rows], kind="stable")]
        points, target, losses = _as_points(self.table.iloc[rows]), self.target[rows], []
        for block in np.array_split(np.arange(int(0.4 * len(rows)), len(rows)), 3):
            earlier, test = np.arange(block[0]), block[::2]
            mixed = np.append(random.permutation(earlier)[len(test) :], block[1::2])
            for train in (earlier, mixed):
                forest = ExtraTreesRegressor(15, min_samples_leaf=2, random_state=0)
                guess = forest.fit(points[train], target[train].squeeze()).predict(points[test])
                losses.append(((guess.reshape(len(test), -1) - target[test]) ** 2).sum(axis=1))
        return _is_clearly_worse(np.concatenate(losses[::2]), np.concatenate(losses[1::2]))


def _only_renames(cells: pd.Series, codes: Array) -> bool:
    """As a category's code does. A measurement that is the same throughout each group does not."""
    own = pd.factorize(cells)[0]
    is_discrete = cells.dtype.kind != "f" or not (cells % 1 > 0).any()
    return is_discrete and len(np.unique(own)) == len(np.unique(codes)) == len(np.unique(own + 1j * codes))


def _as_points(table: pd.DataFrame) -> Array:
    """Ranks of numbers, and indicators of the commonest categories."""
    table = with_dates_as_numbers(table.iloc[:, :MOST_COLUMNS])
    numbers = table.select_dtypes(["number", "bool"])
    parts = [numbers.astype(float).rank(pct=True).fillna(0.5).to_numpy()]
    for _, cells in table.drop(columns=numbers.columns).items():
        parts.append(0.3 * (cells.to_numpy()[:, None] == cells.value_counts().index[:20].to_numpy()))
    return np.hstack(parts).astype(np.float32)


def _is_clearly_worse(losses: Array, others: Array) -> bool:
    difference = losses - others
    return bool(
        losses.mean() > WORSE * others.mean() and difference.mean() > CLEARLY * difference.std() / np.sqrt(len(losses))
    )
