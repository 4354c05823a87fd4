"""Where fits run: in worker processes of our own, or on the user's executor."""

import atexit
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, NamedTuple

from joblib.externals.loky.backend import get_context
from pebble import ProcessPool

from curvecast.measuring import worker

AT_ONCE_ON_AN_EXECUTOR = 256
_idle: dict[int, ProcessPool] = {}  # at most one, by its number of workers


class Pool(NamedTuple):
    submit: Callable[[bytes], Future[Any]]
    at_once: int  # each task holds its rows, so only so many wait


def on_executor(executor: Executor, time_limit: float) -> Pool:
    return Pool(lambda task: executor.submit(worker.run_within, task, time_limit), AT_ONCE_ON_AN_EXECUTOR)


@contextmanager
def own_workers(
    count: int, time_limit: float, code: bytes, keep: bool = False, one_thread: bool = True
) -> Iterator[Pool]:
    """With `keep`, they stay for the next call, which saves their imports.

    They are started afresh, as loky does it: a fork hangs after OpenMP or CUDA, and a spawn reruns the user's script.
    """
    pool = _idle.pop(count, None) if keep else None
    if pool is None or not pool.active:
        pool = ProcessPool(count, initializer=worker.start, initargs=[one_thread, code], context=get_context("loky"))
    try:
        yield Pool(lambda task: pool.schedule(worker.run, [task], timeout=time_limit), 2 * count)
    except BaseException:
        keep = False
        raise
    finally:
        if keep:
            end_idle_workers()
            _idle[count] = pool
        else:
            _end(pool)


@atexit.register
def end_idle_workers() -> None:
    while _idle:
        _end(_idle.popitem()[1])


def _end(pool: ProcessPool) -> None:
    pool.stop()
    pool.join()
