"""How the network is trained. No score on folds 2 and 4, or on the test-only sources, had a part in the values."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Recipe:
    steps: int = 2000  # for each member
    members: int = 4
    sets: int = 64  # in a batch
    width: int = 128
    depth: int = 3
    muon_rate: float = 5e-3
    adam_rate: float = 2e-3
    weight_decay: float = 0.1
    pair_weight: float = 1.5
    evenness: float = 0.6  # how far a slow curve's misses count as much as a fast one's
    seed: int = 0

    # Shares of the examples.
    whole_lcdb: float = 0.33  # all of a dataset's learners, with their names and all else that is known
    parts_of_lcdb: float = 0.34
    fields: float = 0.12
    synthetic: float = 0.21
    other_versions: float = 0.6  # fewer splits, AUC or F1
    other_windows: float = 0.5  # a later start; a wider spacing; rivals that stop early
    whole_variety: float = 0.6  # whole sets take this part of those two shares
    at_the_last_size: float = 0.2  # one target is the last size itself
    other_kind: float = 0.3  # how readily a field's share is turned into a loss, or its loss into a share
    flexible_learners: float = 5.0  # how many times as readily they are drawn
    field_noise: float = 0.3
    blend: float = 0.3  # mixed with a second dataset
    warp: float = 0.5  # stretched along the size axis

    # Standard deviations of random changes. Twenty curves together identify a dataset, which the network would
    # then recite; so these apply in full among many rivals, and only by the share `alone` to one curve.
    size_shift: float = 0.6  # octaves
    error_scale: float = 0.25  # log factors, like the rest
    gain_scale: float = 0.35
    stderr_scale: float = 0.2
    learner_scale: float = 0.04
    alone: float = 0.25
    field_size_shift: float = 2.0  # octaves
    field_stretch: float = 0.25
    field_gain_scale: float = 0.4
    field_level_shift: float = 0.5  # on the link scale


UNDISTORTED: dict[str, Any] = dict.fromkeys(
    ["blend", "warp", "size_shift", "error_scale", "gain_scale", "stderr_scale", "learner_scale"], 0.0
) | dict.fromkeys(["field_noise", "field_size_shift", "field_stretch", "field_gain_scale", "field_level_shift"], 0.0)
AS_MEASURED = replace(Recipe(), synthetic=0.0, other_kind=0.0, at_the_last_size=0.0, **UNDISTORTED)

# What each short run of the ablation leaves out.
ABLATIONS: dict[str, dict[str, Any]] = {
    "nothing": {},
    "distortions": UNDISTORTED,
    "versions_and_windows": {"other_versions": 0.0, "other_windows": 0.0},
    "other_fields": {"fields": 0.0},
    "synthetic_curves": {"synthetic": 0.0},
    "pair_loss": {"pair_weight": 0.0},
}
