# The defaults, which reproduce the published figures. README.md explains each key.
lcdb:
  archive: null
curves:
  score: test
  metric: accuracy
datasets: []
learners: []
shard_by: []
ties: last
mds:
  k: 4
  weights: exponential
  scale: after
  exclude: self
mmf:
  weights: exponential
  weight_decay: 0.0
  clip: false
  engine: numba
methods: {}
bootstrap:
  draws: 1000
higgs:
  max_anchor: 4096
  outer_seeds: 5
  inner_seeds: 5
  time_limit: 3600.0
  source: https://archive.ics.uci.edu/static/public/280/higgs.zip
own:
  max_anchor: 4096
  outer_seeds: 5
  inner_seeds: 5
  time_limit: 3600.0
  curves: null
  metric: null
  rows: {}
fields:
  sources:
  - colpret
  - overtrain
  - pythia_evals
  - lescao_prompts
  - bwas_brain
  - geobench_seg
  - mikami_syn2real
  - ehrshot
  - fsmol
  - google_rnsl
  - lin_finetune
  mirror: null
training:
  steps: 2000
  ablation_steps: 600
