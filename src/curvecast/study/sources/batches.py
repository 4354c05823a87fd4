"""Fits packed into jobs of similar cost. Light to import: the Snakefile uses it."""

from curvecast.measuring.fits import Fit

SHORTEST_JOB, LONGEST_JOB, JOBS = 40.0, 3600.0, 64  # seconds; a job's start-up costs about 1.5


def pack(fits: list[Fit]) -> list[list[Fit]]:
    """Batches of about equal cost, the dearest fits first. A fit that outlasts a batch gets one of its own."""
    total = sum(fit.cost for fit in fits)
    jobs = max(2 * round(min(JOBS, total / SHORTEST_JOB) / 2), total // LONGEST_JOB, 2)
    budget, spent = total / jobs, 0.0
    batches: dict[int, list[Fit]] = {}
    for fit in sorted(fits, key=lambda fit: (-fit.cost, fit)):
        batches.setdefault(int(spent / budget), []).append(fit)
        spent += fit.cost
    return list(batches.values())
