"""The kernels of MDS: distances to the candidates, and the mean of the k nearest for each target."""

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.shared.compilation import kernel


@kernel("void(f8[:, ::1], i8[::1], f8[:, :, ::1], f8[::1], b1, f8[:, ::1], f8[:, ::1])")
def measure_candidates(
    scores: Array, slots: Array, seen: Array, weights: Array, scale_first: bool, distances: Array, scales: Array
) -> None:
    """Fill `[curve, candidate]` distances and scales, from `seen[slot, point, candidate]`.

    `distances` arrives as 0, or infinite for a barred candidate; `scales` arrives as Σ w·y′².
    """
    candidates = seen.shape[2]
    products = np.empty(candidates)
    for curve in range(len(scores)):
        slot = slots[curve]
        for other in range(candidates):
            products[other] = 0
        for point in range(len(weights)):
            weighted = weights[point] * scores[curve, point]
            for other in range(candidates):
                products[other] += weighted * seen[slot, point, other]
        for other in range(candidates):
            scales[curve, other] = products[other] / scales[curve, other] if scales[curve, other] > 0 else 1.0
        for point in range(len(weights)):
            for other in range(candidates):
                factor = scales[curve, other] if scale_first else 1.0
                gap = scores[curve, point] - factor * seen[slot, point, other]
                distances[curve, other] += gap * gap


@kernel("void(i8[:, :], i8[::1], i8[::1], f8[:, ::1], f8[:, ::1], f8[:, :, ::1], i8[:, ::1], f8[:, :, ::1])")
def average_nearest(
    pairs: Array,
    slots: Array,
    reach: Array,
    distances: Array,
    scales: Array,
    ahead: Array,
    nearest: Array,
    means: Array,
) -> None:
    """Fill `means[pair, 2, target]` from `ahead[slot, candidate, target]`; a curve paired with itself is single MDS.

    Only a curve's first `reach` targets are filled. `nearest[target, k]` is scratch space,
    and is left holding the last pair's neighbours.
    """
    k, best = nearest.shape[1], np.empty(nearest.shape)
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        slot_1, slot_2, targets = slots[first], slots[second], reach[first]
        for target in range(targets):
            for rank in range(k):
                best[target, rank] = np.inf
        worst = np.inf
        for other in range(distances.shape[1]):
            distance = distances[first, other] + distances[second, other]
            if not distance < worst:  # also skips NaN: a candidate that lacks the segment
                continue
            worst = 0.0
            for target in range(targets):
                both = ahead[slot_1, other, target] + ahead[slot_2, other, target]
                if distance < best[target, k - 1] and both == both:
                    rank = k - 1
                    while rank > 0 and distance < best[target, rank - 1]:  # ties go to the earlier candidate
                        best[target, rank], nearest[target, rank] = best[target, rank - 1], nearest[target, rank - 1]
                        rank -= 1
                    best[target, rank], nearest[target, rank] = distance, other
                if best[target, k - 1] > worst:
                    worst = best[target, k - 1]
        for target in range(targets):
            sum_1 = sum_2 = np.nan
            if best[target, k - 1] < np.inf:
                sum_1 = sum_2 = 0.0
                for rank in range(k):
                    other = nearest[target, rank]
                    sum_1 += scales[first, other] * ahead[slot_1, other, target]
                    sum_2 += scales[second, other] * ahead[slot_2, other, target]
            means[pair, 0, target], means[pair, 1, target] = sum_1 / k, sum_2 / k
