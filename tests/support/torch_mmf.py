"""The thesis's MMF fit in PyTorch autograd: the tests' check on our kernel, and the benchmarks' peer."""

import torch


def fit_mmf(sizes, scores, steps=4000, weight_decay=0.0):
    """Fit all `[curve, point]` scores in one batch. Returns `[curve, 4]` parameters."""
    x, y = torch.tensor(sizes, dtype=torch.float32), torch.tensor(scores, dtype=torch.float32)
    weights = 2.0 ** torch.arange(len(x))
    a, b, c, d = parameters = [torch.full((len(y), 1), start, requires_grad=True) for start in (0.5, 1.0, 1.0, -1.0)]
    optimiser = torch.optim.AdamW(parameters, lr=0.01, weight_decay=weight_decay)
    for _ in range(steps):
        optimiser.zero_grad()
        power = x**d
        (weights * ((a * b + c * power) / (b + power) - y) ** 2).sum().backward()
        optimiser.step()
    return torch.hstack(parameters).detach().numpy()
