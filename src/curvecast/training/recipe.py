"""How the network is trained."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    steps: int = 9000
    sets: int = 32  # in a batch
    width: int = 128
    depth: int = 3
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    pair_weight: float = 1.0
    seed: int = 0

    # Shares of the examples.
    synthetic: float = 0.08
    losses: float = 0.08  # of unbounded metrics
    other_versions: float = 0.4  # fewer splits, AUC or F1
    other_windows: float = 0.35  # a later start; a wider spacing; rivals that stop early
    tie: int = 0
    warp: float = 0.0
    absent: float = 0.0
    feature_noise: float = 0.0
    stderr_scale: float = 0.0
    gain: float = 0.0
    learner_scale: float = 0.0
    blend: float = 0.3
    everything: float = 0.45  # shown all that there is besides the curve
    nothing: float = 0.2  # shown the curve alone

    # Standard deviations of random changes.
    size_shift: float = 0.6  # octaves
    error_scale: float = 0.25  # log factor
