"""ColPret, in NSL-PFN's copy: the loss at checkpoints of pre-training runs, by tokens."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

# Each family of runs. Those that match none were read from plots, ran for several epochs, or are in Google's set.
FAMILIES = {
    "amber": "Amber",
    "datablations_c4": r"GPT2-.*-c4-1\.0",
    "datablations_oscar": r"GPT2-.*-oscar-1\.0",
    "mix_pile": "Pile.*",
    "mix_slimpajama": "SlimPajama.*",
    "olmo": "OLMo.*",
    "overtrain_c4_original": "c4_original-.*",
    "overtrain_rpj": "rpj-.*",
    "overtrain_rw_original": "rw_original-.*",
    "pythia_5shot_v0": "pythia-.*-5shot-v0",
    "pythia_v0": "pythia-.*-v0",
    "pythia_old": r"pythia-(1\.3b|350m)-deduped",
    "pythia": "pythia-.*",
    "redpajama": "redPajama.*",
}


def load(files: list[Path]) -> pd.DataFrame:
    tables = []
    for run, (sizes, losses) in np.load(files[0]).items():
        if family := next((name for name, pattern in FAMILIES.items() if re.fullmatch(pattern, run)), None):
            tables.append(pd.DataFrame({"dataset": family, "learner": run.strip(), "size": sizes, "score": losses}))
    return pd.concat(tables).assign(metric="loss")
