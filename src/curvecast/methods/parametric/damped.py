"""Damped second-order steps: Levenberg–Marquardt on the Gauss–Newton matrix, Newton on the true Hessian.

Both solve (curvature + damping × scale) × step = −gradient and keep a step only if it lowers the loss. A lane
takes the next fit as soon as its own has ended, so slow fits hold up no others.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from curvecast._helpers.arrays import Array
from curvecast.methods.parametric.lanes import CURVATURE, GRADIENT, LANES, LOSS, POINT_ROWS, STATE_ROWS, WIDTH, aligned
from curvecast.methods.shared.compilation import fused_kernel
from curvecast.methods.shared.status import CONVERGED, FAILED, UNCONVERGED

MAX_STEPS = 400
TOLERANCE = 1e-8  # converged: a step gains, and was expected to gain, less than this share of the loss
EXACT = 1e-14  # or the loss is below this
LEAST_DAMPING, MOST_DAMPING = 1e-15, 1e15


class Path(NamedTuple):
    """How to damp: the first value, and along which scale."""

    first_damping: float
    relative: float  # 1: each parameter's curvature; 0: the same for all
    memory: float  # 1: the largest curvature met so far; 0: the present one


# These losses have long valleys that lead to different places, and which one a fit enters depends on its damping.
# Every start goes the first way. Unless many starts then agree, the most promising go the other ways too.
CAUTIOUS, OTHER_PATHS = Path(100.0, 1.0, 1.0), (Path(1e-12, 0.0, 0.0), Path(100.0, 1.0, 0.0))
RETRIED_STARTS = 8

# Rows of the workspace. The objective sees the first STATE_ROWS, which hold the trial.
BEST = STATE_ROWS  # the same rows, at the best point so far
FACTOR = 2 * STATE_ROWS  # L below the diagonal and 1/D on it, of the damped matrix L D Lᵀ
STEP = FACTOR + WIDTH * WIDTH
SCALE = STEP + WIDTH
DAMPING, GROWTH, EXPECTED, ACCEPTED, AGE, MOVES, INITIAL, ENDED, ROWS = range(SCALE + WIDTH, SCALE + WIDTH + 9)
STRIDES = (8 * LANES, 8)  # as constants, they prove to the compiler that rows do not overlap


@fused_kernel
def _judge(block: Array, max_steps: int, first_damping: float) -> None:
    """Keep or refuse each lane's trial, adapt its damping (Nielsen's rule), and mark the fits that have ended."""
    work = as_strided(block, (ROWS, LANES), STRIDES)
    for lane in range(LANES):
        trial, best, fresh = work[LOSS, lane], work[BEST + LOSS, lane], work[AGE, lane] == 0
        gain, expected = best - trial, work[EXPECTED, lane]
        accepted = fresh | (gain > 0)
        quality = 2 * gain / expected - 1
        eased = 1 - quality * quality * quality
        damping = work[DAMPING, lane] * ((eased if eased > 0.2 else 0.2) if accepted else work[GROWTH, lane])
        damping = first_damping if fresh else (damping if damping > LEAST_DAMPING else LEAST_DAMPING)
        work[DAMPING, lane], work[ACCEPTED, lane] = damping, accepted
        work[GROWTH, lane] = 2.0 if accepted else 2 * work[GROWTH, lane]
        work[INITIAL, lane] = trial if fresh else work[INITIAL, lane]
        work[MOVES, lane] = 0.0 if fresh else work[MOVES, lane] + accepted
        work[AGE, lane] += 1

        small = (abs(gain) <= TOLERANCE * best) & (expected <= TOLERANCE * best) & (not fresh)
        ended = -1.0
        ended = float(UNCONVERGED) if (work[AGE, lane] > max_steps) | (damping > MOST_DAMPING) else ended
        ended = float(FAILED) if (ended >= 0) & (work[MOVES, lane] == 0) else ended
        ended = float(CONVERGED) if small | (trial < EXACT) else ended
        work[ENDED, lane] = float(FAILED) if fresh & (not trial < np.inf) else ended
    for row in range(STATE_ROWS):
        for lane in range(LANES):
            kept = work[BEST + row, lane]
            work[BEST + row, lane] = work[row, lane] if work[ACCEPTED, lane] else kept


@fused_kernel
def _propose(block: Array, relative: float, memory: float) -> None:
    """Put each lane's next trial in place. A matrix that is not positive definite gives NaN, which is refused."""
    work = as_strided(block, (ROWS, LANES), STRIDES)
    for i in range(WIDTH):
        diagonal = i * WIDTH + i
        for lane in range(LANES):
            curvature = work[BEST + CURVATURE + diagonal, lane]
            remembered = memory * work[SCALE + i, lane] if work[AGE, lane] > 1 else 0.0
            scale = relative * abs(curvature) + (1 - relative) + 1e-12
            scale = remembered if remembered > scale else scale
            work[SCALE + i, lane] = scale
            work[FACTOR + diagonal, lane] = curvature + work[DAMPING, lane] * scale
            work[STEP + i, lane] = -work[BEST + GRADIENT + i, lane]
        for j in range(i):
            for lane in range(LANES):
                work[FACTOR + i * WIDTH + j, lane] = work[BEST + CURVATURE + i * WIDTH + j, lane]
    for j in range(WIDTH):
        pivot = FACTOR + j * WIDTH + j
        for lane in range(LANES):
            work[pivot, lane] = 1 / work[pivot, lane] if work[pivot, lane] > 0 else np.nan
        for i in range(WIDTH - 1, j, -1):
            below = FACTOR + i * WIDTH + j
            for k in range(j + 1, i + 1):
                for lane in range(LANES):
                    ratio = work[below, lane] * work[pivot, lane]
                    work[FACTOR + i * WIDTH + k, lane] -= ratio * work[FACTOR + k * WIDTH + j, lane]
            for lane in range(LANES):
                work[below, lane] *= work[pivot, lane]
                work[STEP + i, lane] -= work[below, lane] * work[STEP + j, lane]
    for lane in range(LANES):
        work[EXPECTED, lane] = 0
    for i in range(WIDTH - 1, -1, -1):
        for lane in range(LANES):
            work[STEP + i, lane] *= work[FACTOR + i * WIDTH + i, lane]
        for j in range(i + 1, WIDTH):
            for lane in range(LANES):
                work[STEP + i, lane] -= work[FACTOR + j * WIDTH + i, lane] * work[STEP + j, lane]
        for lane in range(LANES):
            step = work[STEP + i, lane]
            work[i, lane] = work[BEST + i, lane] + step
            damped = work[DAMPING, lane] * work[SCALE + i, lane] * step
            work[EXPECTED, lane] += step * (damped - work[BEST + GRADIENT + i, lane])


@fused_kernel
def _run(
    objective: Any, points: Array, starts: Array, block: Array, work: Array, max_steps: int, path: Path, results: Array
) -> None:
    held = np.full(LANES, -1)
    per_curve, following, running = len(starts) // len(points), 0, 0
    while True:
        for lane in range(LANES):
            if held[lane] >= 0 and work[ENDED, lane] >= 0:
                for i in range(WIDTH):
                    results[held[lane], i] = work[BEST + i, lane]
                results[held[lane], WIDTH] = work[BEST + LOSS, lane]
                results[held[lane], WIDTH + 1] = work[INITIAL, lane]
                results[held[lane], WIDTH + 2] = work[ENDED, lane]
                held[lane], running = -1, running - 1
            if held[lane] < 0 and following < len(starts):
                curve = following // per_curve
                for point in range(len(block)):
                    for row in range(POINT_ROWS):
                        block[point, row, lane] = points[curve, point, row]
                for i in range(WIDTH):
                    work[i, lane] = starts[following, i]
                work[AGE, lane] = 0
                held[lane], following, running = following, following + 1, running + 1
        if running == 0:
            return
        for row in range(GRADIENT, STATE_ROWS):
            for lane in range(LANES):
                work[row, lane] = 0
        objective(block.ctypes, len(block), work.ctypes)
        _judge(work, max_steps, path.first_damping)
        _propose(work, path.relative, path.memory)


def damped_steps(
    objective: Any, points: Array, starts: Array, steps: int = MAX_STEPS
) -> tuple[Array, Array, Array, Array]:
    """Takes and returns what `adam` does."""
    block, work = aligned(points.shape[1:], np.float64), aligned((ROWS,), np.float64)

    def descend(points: Array, starts: Array, path: Path) -> Array:
        results = np.empty((*starts.shape[:2], WIDTH + 3))
        _run(objective, points, starts.reshape(-1, WIDTH), block, work, steps, path, results.reshape(-1, WIDTH + 3))
        return results

    results = descend(points, starts, CAUTIOUS)
    loss, converged = results[..., WIDTH], results[..., WIDTH + 2] == CONVERGED
    agreed = (converged & np.isclose(loss, loss[:, :1], rtol=1e-3, atol=EXACT)).sum(axis=1)
    doubtful = np.flatnonzero(agreed < max(loss.shape[1], RETRIED_STARTS))
    promising = doubtful[:, None], np.argsort(loss[doubtful], kind="stable")[:, :RETRIED_STARTS]
    # Fewer steps are meant to keep a fit near its start.
    for path in OTHER_PATHS if steps >= MAX_STEPS and len(doubtful) else ():
        kept, other = results[promising], descend(points[doubtful], starts[promising], path)
        better = other[..., WIDTH] < (1 - 1e-6) * kept[..., WIDTH] - EXACT
        results[promising] = np.where(better[..., None], other, kept)
    return (results[..., :WIDTH], results[..., WIDTH], results[..., WIDTH + 1], results[..., WIDTH + 2].astype(int))
