"""Muon (Jordan et al., 2024): momentum, made orthogonal before each step.

torch's own computes in bfloat16 only, which takes thirty times as long on a CPU without such instructions.
"""

from collections import defaultdict

import torch
from torch import Tensor

MOMENTUM = 0.95
POLYNOMIAL, ITERATIONS = (3.4445, -4.7750, 2.0315), 5  # drives every singular value to about 1


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[Tensor], rate: float, weight_decay: float) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": alike} for alike in by_shape.values()], {"lr": rate, "decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            gradients = torch.stack([matrix.grad for matrix in group["params"]])
            momentum = group.setdefault("momentum", torch.zeros_like(gradients)).lerp_(gradients, 1 - MOMENTUM)
            size = 0.2 * max(gradients.shape[1:]) ** 0.5  # gives steps of AdamW's size
            for matrix, update in zip(group["params"], orthogonal(gradients.lerp(momentum, MOMENTUM)), strict=True):
                matrix.mul_(1 - group["lr"] * group["decay"]).sub_(update, alpha=group["lr"] * size)


def orthogonal(matrices: Tensor) -> Tensor:
    """By Newton and Schulz's iteration."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonal(matrices.mT.contiguous()).mT
    matrices, (linear, cubic, quintic) = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7), POLYNOMIAL
    for _ in range(ITERATIONS):
        gram = matrices @ matrices.mT
        matrices = matrices.baddbmm(gram.baddbmm(gram, gram, beta=cubic, alpha=quintic), matrices, beta=linear)
    return matrices
