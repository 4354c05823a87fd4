"""Timings beside peers, and the longer evaluations. `make bench` runs them, and writes the tables in docs/."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests" / "support"))  # for the tests' peers, samples and throwaway projects
