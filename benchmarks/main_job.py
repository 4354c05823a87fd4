"""Figure 6.3 from the archive, and the MMF kernel, beside the thesis's PyTorch fits in the same run."""

import os
import time
from unittest.mock import patch

import numpy as np

from benchmarks.timing import built, fresh_project, median, timed
from curvecast.curves import Curves
from curvecast.methods.contract import Task
from curvecast.methods.table import METHODS
from tools.pages import markdown


def cold_build(cores):
    with fresh_project() as (_, build):
        return build("results/fig6_3.pdf", cores=cores)


def to_4096(segments):
    return Task(segments, np.full((len(segments), 1), 4096.0))


def run():
    curves, mmf = (Curves.load(*built("results/studies/thesis/curves.parquet")), METHODS["mmf"].build())
    segments = [curves[curves.last_sizes > size].up_to(size) for size in curves.anchors[:-1]]

    def ours(part):
        return median([timed(lambda: mmf(to_4096(part)), time.process_time) for _ in range(5)])

    def theirs(part, threads, steps):
        by_torch, began = METHODS["mmf"].but(engine="torch", steps=steps).build(), time.process_time()
        with patch.dict(os.environ, OMP_NUM_THREADS=str(threads)):
            return timed(lambda: by_torch(to_4096(part))), time.process_time() - began

    theirs(segments[0], 2, 1)  # loads what torch imports on first use
    # In turns, since the machine's speed drifts within a minute.
    fits, builds = [], []
    for place, part in enumerate(segments):
        fits.append((ours(part), *theirs(part, 2, 4000), 10 * theirs(part, 1, 400)[1]))
        builds += [(cold_build(2), cold_build(32))] if place % 3 == 1 else []
    kernel, wall, cpu, alone = np.sum(fits, axis=0)
    two, many = map(median, zip(*builds, strict=True))
    rows = [
        (
            "Figure 6.3, `--cores 2`",
            two,
            f"PyTorch's MMF fits alone: {wall:.0f} s",
            f"{two.seconds / wall:.2f} of their time",
        ),
        ("Figure 6.3, `--cores 32`", many, "", f"{many.seconds / two.seconds:.2f} of the time on 2"),
        (
            "All 53,908 MMF fits",
            f"{kernel:.2f} CPU s",
            f"PyTorch on two threads: {cpu:.0f} CPU s",
            f"{cpu / kernel:.0f} times faster",
        ),
        ("", "", f"PyTorch on one thread: {alone:.0f} CPU s (400 steps × 10)", f"{alone / kernel:.0f} times faster"),
    ]
    return markdown(["job", "ours", "peer", "ratio"], rows)
