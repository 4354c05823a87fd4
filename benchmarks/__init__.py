"""Timings beside peers, and the longer evaluations. `make bench` runs them, and writes the tables in docs/."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))  # the peers that the tests check against are the ones that are timed here
