"""Most objects of a command, a job or a Snakemake run come from imports, and stay to its end."""

import atexit
import gc


def collect_rarely() -> None:
    """Searching those for garbage, as they are made and again at exit, is a fifth of a short run's time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
