"""What training the learned method took, from the records that its rule keeps."""

import pandas as pd

from benchmarks import ROOT
from benchmarks.timing import out_of_fold_networks
from tools.pages import markdown


def run():
    out_of_fold_networks()
    jobs = pd.concat(pd.read_csv(path, sep="\t") for path in ROOT.glob("results/logs/training/networks/*.tsv"))
    minutes = jobs["cpu_time"] / 60
    row = len(jobs), f"{minutes.min():.1f} to {minutes.max():.1f} min", f"{minutes.sum():.0f} min"
    return markdown(
        ["networks", "CPU time of each", "together", "memory"], [(*row, f"{jobs['max_rss'].max():,.0f} MB")]
    )
