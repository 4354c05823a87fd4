"""Examples from the other fields. They have few curves, so each is moved, stretched and rescaled at random."""

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array, interpolate_rows
from curvecast.methods.learned.scales import link, scale_of, unlink
from curvecast.study.sources.fields.tables import KEYS, curves_of
from curvecast.study.training.examples.assembly import TARGETS, Draw
from curvecast.study.training.examples.channels import CHANNELS, SCORE, STDERR
from curvecast.study.training.recipe import Recipe

MOST_POINTS = 64
REPEATS = (None, None, 3, 1, 1, 1)  # of each version of a curve; None stands for all


class FieldSampler:
    def __init__(self, sources: dict[str, pd.DataFrame], recipe: Recipe) -> None:
        random, self.recipe = np.random.default_rng(0), recipe
        parts = [
            _arrays(random, runs).assign(source=name) for name in sources for _, runs in sources[name].groupby("metric")
        ]
        curves = pd.concat(parts, ignore_index=True)
        self.sizes, self.values = np.stack(curves["sizes"]), np.stack(curves["values"])
        self.bounded, self.points = curves["bounded"].to_numpy(), np.isfinite(self.sizes).sum(axis=1)
        panel = curves.groupby(["source", "metric", "dataset"], sort=False).ngroup().to_numpy()
        self.first_rival, self.rivals = np.searchsorted(panel, panel), np.bincount(panel)[panel]
        odds = 1 / curves.groupby("source")["source"].transform("size").to_numpy()  # each source counts the same
        self.odds = {kind: odds * np.where(self.bounded == kind, 1, recipe.other_kind) for kind in (True, False)}
        self.losses = self.odds[False].sum() / (self.odds[False] + self.odds[True]).sum()  # their share of the draws

    def draw(self, random: np.random.Generator, sets: int, curves: int, bounded: bool) -> Draw:
        odds = self.odds[bounded]
        leader = random.choice(len(odds), sets, p=odds / odds.sum())
        group, place = np.nonzero(np.arange(curves) < self.rivals[leader, None])
        first, rivals = self.first_rival[leader][group], self.rivals[leader][group]
        curve = first + (leader[group] - first + place) % rivals
        last, targets = self._cuts(random, leader)

        sizes, values = self.sizes[curve], self.values[curve, random.integers(len(REPEATS), size=sets)[group]]
        (truth,) = interpolate_rows(np.log(targets[group]), np.log(sizes), self.values[curve, 0, :, SCORE])
        measured = (targets[group] <= np.nanmax(sizes, axis=1, keepdims=True)) & (sizes[:, :1] <= last[group])
        values, truth = self._distort(random, group, values, np.where(measured, truth, np.nan), curve, bounded)
        values[~self._windows(random, group, sizes, last[group])] = np.nan

        stretch = np.exp(self.recipe.field_stretch * random.normal(size=(sets, 1)))[group]
        end = (last * np.exp2(self.recipe.field_size_shift * random.normal(size=(sets, 1))))[group]
        sizes, targets = (end * (given / last[group]) ** stretch for given in (sizes, targets[group]))
        return Draw(group, sizes, values, targets, truth, bounded)

    def _cuts(self, random: np.random.Generator, leader: Array) -> tuple[Array, Array]:
        """The last size seen and the targets: sizes that the leader has, spread evenly in log size."""
        sizes, final = self.sizes[leader], self.points[leader, None] - 1

        def between(start: Array, end: Array, share: Array) -> Array:
            low, high = (np.take_along_axis(sizes, point, axis=1) for point in (start, end))
            return np.nanargmin(np.abs(np.log(sizes[:, None] / (low * (high / low) ** share)[..., None])), axis=2)

        fewest = random.choice([0, 1, 2, 2, 2, 2], final.shape)
        last = between(fewest, final - 1, random.random(final.shape) * 1.2 - 0.1).clip(fewest, final - 1)
        later = between(last, final, (np.arange(TARGETS) + random.random(final.shape)) / (TARGETS - 0.5))
        return np.take_along_axis(sizes, last, axis=1), np.take_along_axis(sizes, np.maximum(later, last + 1), axis=1)

    def _windows(self, random: np.random.Generator, group: Array, sizes: Array, last: Array) -> Array:
        sets, seen = group[-1] + 1, sizes <= last
        back = seen.sum(axis=1, keepdims=True) - 1 - np.arange(MOST_POINTS)
        starts_late, is_sparse = (random.random((2, sets, 1)) < self.recipe.other_windows / 2)[:, group]
        late = starts_late & (back > 2) & (sizes < last / np.exp2(random.uniform(1.5, 6, (sets, 1)))[group])
        stride = np.where(is_sparse, 1 + back[:, :1] // random.integers(4, 8, (sets, 1))[group], 1).clip(min=1)
        return seen & ~late & (back % stride == 0)

    def _distort(
        self, random: np.random.Generator, group: Array, values: Array, truth: Array, curve: Array, bounded: bool
    ) -> tuple[Array, Array]:
        """Larger or smaller gains from another level, with more noise; and a loss as a share, or a share as a loss."""
        recipe, sets = self.recipe, group[-1] + 1
        values[..., STDERR] += values[..., SCORE]  # so that it is carried along
        joined = np.hstack([values.reshape(len(values), -1), truth])
        was_bounded = self.bounded[curve, None]
        if bounded:
            worst = pd.Series(np.nanmin(values[..., SCORE], axis=1)).groupby(group).transform("min").to_numpy()[:, None]
            as_share = 1 + joined / np.abs(worst).clip(min=1e-9) * random.uniform(0.2, 0.95, (sets, 1))[group]
            linked = link(np.where(was_bounded, joined, as_share).clip(0, 1), bounded)
        else:
            linked = link(np.minimum(joined - was_bounded, -1e-3), bounded)
        start = (np.bincount(group, linked[:, SCORE]) / np.bincount(group))[group, None]
        gain, shift, noise = random.normal(size=(3, sets, 1))[:, group]
        shift = shift * recipe.field_level_shift * (random.random((sets, 1)) < 0.6)[group]
        linked = start + shift + np.exp(recipe.field_gain_scale * gain) * (linked - start)
        scores = linked[:, SCORE : values[0].size : CHANNELS]
        step = (np.nanmax(scores, axis=1) - np.nanmin(scores, axis=1))[:, None] / 6
        noise = step * np.exp(noise - 2) * (random.random((sets, 1)) < recipe.field_noise)[group]
        errors = random.normal(size=(len(linked), MOST_POINTS + TARGETS))
        linked += noise * np.hstack([errors[:, :MOST_POINTS].repeat(CHANNELS, axis=1), errors[:, MOST_POINTS:]])
        joined = unlink(linked, bounded)
        values = joined[:, :-TARGETS].reshape(values.shape)
        values[..., STDERR] -= values[..., SCORE]
        return values, joined[:, -TARGETS:]


def _arrays(random: np.random.Generator, runs: pd.DataFrame) -> pd.DataFrame:
    """A row for each curve of one metric, with its `sizes[point]` and `values[version, point, channel]`."""
    runs = runs[_thinned(runs)]
    versions = []
    for repeats in REPEATS:
        curves = curves_of(runs.sample(frac=1, random_state=random).groupby([*KEYS, "size"]).head(repeats or len(runs)))
        curves = scale_of(curves).shown(curves)
        versions.append(np.stack([curves.scores, curves.train_scores, curves.stderrs], axis=-1))
    missing = (0, MOST_POINTS - curves.sizes.shape[1])
    sizes = np.pad(curves.sizes, [(0, 0), missing], constant_values=np.nan)
    values = np.pad(np.stack(versions, axis=1), [(0, 0), (0, 0), missing, (0, 0)], constant_values=np.nan)
    columns = {"dataset": curves.dataset, "sizes": list(sizes), "values": list(values.astype(np.float32))}
    return pd.DataFrame(columns).assign(metric=runs["metric"].iloc[0], bounded=curves.metric.bounded)


def _thinned(runs: pd.DataFrame) -> pd.Series:
    """At most MOST_POINTS sizes of each curve, closer together at its start."""
    place = runs.groupby(KEYS)["size"].rank(method="dense") - 1
    final = place.groupby([runs[key] for key in KEYS]).transform("max")

    def slot(place: pd.Series) -> pd.Series:
        return np.floor((MOST_POINTS - 1) * np.sqrt(place.clip(lower=0) / final))

    return (final < MOST_POINTS) | (place == 0) | (slot(place) > slot(place - 1))
