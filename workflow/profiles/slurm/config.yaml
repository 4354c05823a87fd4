# snakemake --profile workflow/profiles/slurm --default-resources slurm_account=ACCOUNT slurm_partition=PARTITION
# Memory and run time are in the rules, because there they can grow with each retry.
executor: slurm
jobs: 100
cores: 4 # the most that one job, or one group of them, asks for
local-cores: 2
retries: 2
rerun-incomplete: true
scheduler: greedy
latency-wait: 60 # shared file systems lag
slurm-status-command: squeue # without slurmdbd, sacct misses a cancelled job and the run hangs

# An extrapolation takes seconds, and a place in the queue takes longer.
groups:
  extrapolate: extrapolations
  gather: gathering
  starts: starts
  table: drawing
  figure: drawing
group-components:
  extrapolations: 40
  gathering: 6
  starts: 15
