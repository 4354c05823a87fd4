"""Adam in PyTorch, as the thesis ran it: autograd on one float32 batch. It also checks our kernel."""

import numpy as np
import sympy
import torch

from curvecast._helpers.arrays import Array
from curvecast._helpers.threads import available_threads
from curvecast.methods.models import Model
from curvecast.methods.parametric import lanes
from curvecast.methods.parametric.adam import BETA_1, BETA_2, EPSILON, LEARNING_RATE, SETTLING_STEPS, STEPS, outcome


def adam_by_autograd(
    model: Model, points: Array, starts: Array, weight_decay: float = 0.0, steps: int = STEPS
) -> tuple[Array, Array, Array, Array]:
    """Takes and returns what `adam` does. Every point must be a measurement."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.set_num_threads(available_threads())

    def tensor(values: Array) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.float32, device=device)

    formula = sympy.lambdify(["x", *model.bounds], model.formula, [{"exp": torch.exp, "log": torch.log}], cse=True)
    x, y, weights = (tensor(points[:, None, :, row]) for row in (lanes.X, lanes.LOW, lanes.WEIGHT))
    parameters = [tensor(starts[..., place, None]).requires_grad_() for place in range(len(model.bounds))]
    optimiser = torch.optim.AdamW(parameters, LEARNING_RATE, (BETA_1, BETA_2), EPSILON, weight_decay)

    def costs() -> torch.Tensor:
        return weights * (formula(x, *parameters) - y) ** 2

    losses = []
    settling = min(steps, SETTLING_STEPS)
    for stage in (0, steps - settling, settling):
        for _ in range(stage):
            optimiser.zero_grad()
            costs().sum().backward()
            optimiser.step()
        losses.append(costs().sum(-1).numpy(force=True))
    fitted = starts.copy()
    fitted[..., : len(parameters)] = torch.cat(parameters, dim=-1).numpy(force=True)
    return outcome(starts, fitted, np.array(losses, float))
