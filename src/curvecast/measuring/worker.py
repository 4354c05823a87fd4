"""What happens inside a worker. Light to import, so that one starts quickly."""

import os
import pickle
import signal
import threading
import time
from contextlib import suppress

from curvecast.exceptions import CurvecastError
from curvecast.measuring.journal import Record

# One thread, since the sums of a threaded BLAS, and so the results, depend on the number of cores.
ONE_THREAD = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)
OUT_OF_MEMORY, TIMED_OUT, CRASHED = "ran out of memory", "timed out", "ended its process"


def start(one_thread: bool, code: bytes) -> None:
    """`code` is unpickled for its imports, which then do not count towards a time limit."""
    if one_thread:
        from threadpoolctl import threadpool_limits

        os.environ.update(dict.fromkeys(ONE_THREAD, "1"))
        threadpool_limits(1)
    for stream in (1, 2):  # what a learner prints must not reach the answer
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    if hasattr(os, "setpgrp"):
        os.setpgrp()
        signal.signal(signal.SIGTERM, _end_with_children)
        threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    with suppress(Exception):  # each fit will report it
        pickle.loads(code)


def run(task: bytes) -> Record:
    try:
        return pickle.loads(task)()
    except MemoryError:
        return {"failure": OUT_OF_MEMORY, "interrupted": True}
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, CurvecastError) else f"{type(error).__name__}: "
        return {"failure": kind + " ".join(str(error).split())[:200]}


def run_within(task: bytes, seconds: float) -> Record:
    """On the user's executor, whose processes are not ours to end: a fit that takes too long is abandoned."""
    records: list[Record] = []
    thread = threading.Thread(target=lambda: records.append(run(task)), daemon=True)
    thread.start()
    thread.join(min(seconds, threading.TIMEOUT_MAX))
    return records[0] if records else timed_out(seconds)


def timed_out(seconds: float) -> Record:
    return {"failure": f"{TIMED_OUT} after {seconds:g} s", "time_limit": seconds}


def is_for_want_of_resources(failure: str) -> bool:
    return failure.startswith((OUT_OF_MEMORY, TIMED_OUT, CRASHED))


def _end_with_children(*_: object) -> None:
    os.killpg(0, signal.SIGKILL)


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    _end_with_children()
