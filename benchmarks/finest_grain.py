"""A dry run with a job for each of the 53,908 (learner, dataset, segment) triples."""

from benchmarks.timing import fresh_project
from tools.pages import markdown

FINEST = ["--config", "shard_by=learner,dataset,segment"]


def run():
    with fresh_project() as (_, build):
        build("results/studies/thesis/shards/learner+dataset+segment.json", "results/cache/compiled", *FINEST)
        cost = build("results/fig6_3.pdf", "--dry-run", "--quiet", "rules", *FINEST)
    return markdown(["dry run", "time, memory"], [("figure 6.3 as 3 × 53,908 extrapolation jobs", cost)])
