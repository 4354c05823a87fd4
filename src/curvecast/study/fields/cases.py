"""The protocol: each curve is cut at 1/2 to 1/64 of its largest size, and that size is forecast."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from curvecast.advice.backtest import Cut
from curvecast.curves import Curves
from curvecast.study.sources.fields.tables import KEYS, curves_of

REACHES = (2, 4, 8, 16, 32, 64)
FEWEST_SEEN = 3


def cases(runs: pd.DataFrame, view: str) -> Iterator[tuple[Cut, Curves | None]]:
    """For the runs of one metric: rivals that end at one size, cut at one size; and their reference, in that view."""
    whole = curves_of(runs)
    shown = curves_of(runs.drop_duplicates([*KEYS, "size"]).assign(train_score=np.nan)) if view == "bare" else whole
    ends = pd.DataFrame({"dataset": whole.dataset, "target": whole.last_sizes})
    for (dataset, target), rivals in ends.groupby(["dataset", "target"]).indices.items():
        others, sizes = whole[whole.dataset != dataset], whole[rivals].anchors
        for size in sorted({sizes[sizes <= 1.05 * target / reach].max(initial=0) for reach in REACHES}):
            seen = shown[rivals].up_to(size)
            if (enough := seen.lengths >= FEWEST_SEEN).any():
                seen = alone(seen[enough]) if view == "bare" else seen[enough]
                cut = Cut(seen, np.array([target]), whole[rivals][enough].last_scores[:, None])
                yield cut, others if view == "reference" and len(others) else None


def alone(curves: Curves) -> Curves:
    """Each curve as a dataset of its own."""
    return replace(curves, dataset=np.arange(len(curves)))
