"""Figure 6.3 from the archive, and the MMF kernel, beside the thesis's PyTorch fits in the same run."""

import time

import numpy as np
import torch
from torch_mmf import fit_mmf

from benchmarks.timing import built, fresh_project, median, timed
from curvecast.curves import Curves
from curvecast.methods.contract import Task
from curvecast.methods.table import METHODS
from tools.pages import markdown


def cold_build(cores):
    with fresh_project() as (_, build):
        return build("results/fig6_3.pdf", cores=cores)


def run():
    curves, mmf = (Curves.load(*built("results/studies/thesis/curves.parquet")), METHODS["mmf"].build())
    segments = [curves[curves.last_sizes > size].up_to(size) for size in curves.anchors[:-1]]

    def ours(part):
        return median(
            [timed(lambda: mmf(Task(part, np.full((len(part), 1), 4096.0))), time.process_time) for _ in range(5)]
        )

    def theirs(part, threads, steps):
        torch.set_num_threads(threads)
        began = time.process_time()
        return timed(lambda: fit_mmf(part.sizes[0], part.scores, steps)), time.process_time() - began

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
