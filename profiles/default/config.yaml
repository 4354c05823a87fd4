# Snakemake picks this up by itself. After a killed run, the same command redoes the unfinished jobs.
rerun-incomplete: true
scheduler: greedy
