import sys
from importlib import import_module

from tools.pages import fill

NAMES = (
    "main_job",
    "targets",
    "fitting",
    "measuring",
    "commands",
    "rows",
    "pilots",
    "scale",
    "finest_grain",
    "training",
    "needed",
    "deciding",
    "race_replay",
    "searching",
    "outside",
)

for name in sys.argv[1:] or NAMES:
    if table := import_module(f"benchmarks.{name}").run():
        print(f"\n{name}\n{table}", flush=True)
        fill(name, table)
