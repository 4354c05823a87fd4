"""How the network is trained. The values were chosen on inner splits that leave fold 0 untouched."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Recipe:
    steps: int = 3000  # for each member
    members: int = 4
    sets: int = 64  # in a batch
    width: int = 128
    depth: int = 3
    muon_rate: float = 5e-3
    adam_rate: float = 2e-3
    weight_decay: float = 0.1
    pair_weight: float = 1.0
    seed: int = 0

    # Shares of the examples.
    synthetic: float = 0.08
    losses: float = 0.08  # of unbounded metrics
    other_versions: float = 0.4  # fewer splits, AUC or F1
    other_windows: float = 0.35  # a later start; a wider spacing; rivals that stop early
    everything: float = 0.45  # shown all that there is besides the curve
    nothing: float = 0.2  # shown the curve alone
    blend: float = 0.3  # mixed with a second dataset
    warp: float = 0.5  # stretched along the size axis

    # Standard deviations of random changes. Twenty curves together identify a dataset, which the network would
    # then recite; so these apply in full where it sees rivals, and only by the share `alone` elsewhere.
    size_shift: float = 0.6  # octaves
    error_scale: float = 0.25  # log factors, like the rest
    gain_scale: float = 0.35
    stderr_scale: float = 0.2
    learner_scale: float = 0.04
    alone: float = 0.25


UNDISTORTED: dict[str, Any] = dict.fromkeys(
    ["blend", "warp", "size_shift", "error_scale", "gain_scale", "stderr_scale", "learner_scale"], 0.0
)
AS_MEASURED = replace(Recipe(), synthetic=0.0, losses=0.15, **UNDISTORTED)

# What each short run of the ablation leaves out.
ABLATIONS: dict[str, dict[str, Any]] = {
    "nothing": {},
    "distortions": UNDISTORTED,
    "versions_and_windows": {"other_versions": 0.0, "other_windows": 0.0},
    "synthetic_curves": {"synthetic": 0.0},
    "pair_loss": {"pair_weight": 0.0},
}
