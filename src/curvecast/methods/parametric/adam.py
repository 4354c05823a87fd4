"""Adam in float32, with PyTorch's defaults and the thesis's learning rate and steps."""

from typing import Any

import numpy as np

from curvecast._helpers.arrays import Array
from curvecast.methods.parametric.lanes import GRADIENT, LANES, LOSS, STATE_ROWS, WIDTH, aligned
from curvecast.methods.shared.compilation import fused_kernel
from curvecast.methods.shared.status import CONVERGED, FAILED, UNCONVERGED

STEPS = 4000
LEARNING_RATE, BETA_1, BETA_2, EPSILON = 0.01, 0.9, 0.999, 1e-8
SETTLING_STEPS, SETTLED = 100, 1e-3  # converged: the last steps changed the loss by less than this share
# Momenta decay towards subnormal numbers, which are slow. This is far below anything that moves a parameter.
FLOOR = 1e-30
FIRST_MOMENT, SECOND_MOMENT = STATE_ROWS, STATE_ROWS + WIDTH
ROWS = STATE_ROWS + 2 * WIDTH


@fused_kernel
def _run(objective: Any, points: Array, state: Array, schedule: Array) -> None:
    real = np.float32
    for step in range(len(schedule)):
        rate, epsilon, shrink = schedule[step, 0], schedule[step, 1], schedule[step, 2]
        for at in range(WIDTH * LANES):
            gradient = state[GRADIENT * LANES + at]  # of half the loss
            first, second = state[FIRST_MOMENT * LANES + at], state[SECOND_MOMENT * LANES + at]
            first = real(BETA_1) * first + (real(2 * (1 - BETA_1)) * gradient + real(FLOOR))
            second = real(BETA_2) * second + (real(4 * (1 - BETA_2)) * gradient * gradient + real(FLOOR))
            state[FIRST_MOMENT * LANES + at], state[SECOND_MOMENT * LANES + at] = first, second
            state[at] = state[at] * shrink - rate * first / (np.sqrt(second) + epsilon)
            state[GRADIENT * LANES + at] = 0
        for lane in range(LANES):
            state[LOSS * LANES + lane] = 0
        objective(points.ctypes, len(points), state.ctypes)


def _schedule(steps: int, weight_decay: float) -> Array:
    """Each step's rate, epsilon and decay, with the bias corrections folded in. Step 0 only evaluates the start."""
    step = np.arange(1, steps + 1)
    unbias = np.sqrt(1 - BETA_2**step)
    rate, shrink = LEARNING_RATE * unbias / (1 - BETA_1**step), np.full(steps, 1 - LEARNING_RATE * weight_decay)
    return np.vstack([(0, 1, 1), np.column_stack([rate, EPSILON * unbias, shrink])]).astype(np.float32)


def adam(
    objective: Any, points: Array, starts: Array, weight_decay: float = 0.0, steps: int = STEPS
) -> tuple[Array, Array, Array, Array]:
    """Fit `points[curve, point, row]` from `starts[curve, start, WIDTH]`.

    Returns, for each curve and start: parameters, loss, loss at the start, and status.
    """
    flat = starts.reshape(-1, WIDTH)
    fitted, losses = np.empty(flat.shape), np.empty((3, len(flat)))
    stages = np.split(_schedule(steps, weight_decay), [1, 1 + max(0, steps - SETTLING_STEPS)])
    for begin in range(0, len(flat), LANES):
        fits = np.minimum(np.arange(begin, begin + LANES), len(flat) - 1)
        block, state = aligned(points.shape[1:], np.float32), aligned((ROWS,), np.float32)
        block[:] = np.moveaxis(points[fits // starts.shape[1]], 0, -1)
        state[:WIDTH] = flat[fits].T
        for stage, schedule in enumerate(stages):
            _run(objective, block, state.ravel(), schedule)
            losses[stage, fits] = state[LOSS]
        fitted[fits] = state[:WIDTH].T
    return outcome(starts, fitted.reshape(starts.shape), losses.reshape(3, *starts.shape[:2]))


def outcome(starts: Array, parameters: Array, losses: Array) -> tuple[Array, Array, Array, Array]:
    """From the losses at the start, before the settling steps, and at the end."""
    initial, earlier, final = losses
    with np.errstate(invalid="ignore"):
        status = np.where(np.abs(final - earlier) <= SETTLED * final + 1e-10, CONVERGED, UNCONVERGED)
    stuck = np.isclose(parameters, starts, rtol=1e-7, atol=1e-12).all(axis=-1) & (final > 1e-10)
    status[~np.isfinite(final) | stuck] = FAILED
    return parameters, final, initial, status
