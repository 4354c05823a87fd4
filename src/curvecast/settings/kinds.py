"""The kinds of method: each module in `curvecast.methods` that defines `forecast`."""

from pathlib import Path

BUILT_IN = ("last", "mds", "parametric", "learned")
# Read, not imported, so that a workflow starts without loading any method.
ADDED = tuple(
    path.stem
    for path in sorted((Path(__file__).parents[1] / "methods").glob("*.py"))
    if path.stem not in BUILT_IN and b"\ndef forecast(" in path.read_bytes()
)
