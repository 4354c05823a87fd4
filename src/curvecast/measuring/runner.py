"""Make many fits, and keep every one that ends."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from math import inf
from pickle import PicklingError
from typing import Any, Protocol

import cloudpickle
import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError
from curvecast.measuring import worker
from curvecast.measuring.fits import Fit
from curvecast.measuring.journal import Journal, Record
from curvecast.measuring.pools import Pool

RESULTS = ["seconds", "train", "valid", "test"]
NOT_SAVED = ["error", "scoring_seconds", "interrupted"]  # further columns, for the caller alone


class Learning(Protocol):
    """One learner's fits. `key` changes with anything that changes their scores; `code` is what they run."""

    @property
    def key(self) -> str: ...

    @property
    def is_installed(self) -> bool: ...

    @property
    def code(self) -> object: ...

    def task(self, fit: Fit) -> Callable[[], Record]: ...


class Runner:
    """A fit that fails, crashes or times out has its reason under `failure`, and no score."""

    def __init__(
        self, learners: Mapping[str, Learning], pool: Pool, time_limit: float, journal: PathLike | None
    ) -> None:
        self.learners, self.pool, self.time_limit, self.journal = learners, pool, time_limit, Journal(journal)
        self.done = {
            Fit(name, *(record[field] for field in Fit._fields[1:])): record | {"learner": name}
            for name, learner in learners.items()
            for record in self.journal.read(learner.key)
            if record.get("time_limit", time_limit) >= time_limit  # with more time, a fit is tried again
        }

    def run(
        self, fits: Sequence[Fit], advance: Callable[[float], None] = lambda cost: None, deadline: float = inf
    ) -> pd.DataFrame:
        """A row for each fit, in their order. `advance` is told each one's estimated cost as it ends.

        Fits that have not ended by the `deadline`, on the monotonic clock, are stopped and left out.
        """
        advance(sum(fit.cost for fit in fits if fit in self.done))
        waiting = sorted((fit for fit in fits if fit not in self.done), key=lambda fit: fit.cost)
        running: dict[Future[Any], Fit] = {}
        try:
            while (waiting or running) and (left := deadline - time.monotonic()) > 0:
                while waiting and len(running) < self.pool.at_once:
                    fit = waiting.pop()
                    running[self.pool.submit(pickled(self.learners[fit.learner].task(fit)))] = fit
                for future in wait(running, min(left, threading.TIMEOUT_MAX), FIRST_COMPLETED).done:
                    advance(self._keep(running.pop(future), future).cost)
        except BrokenExecutor as error:
            raise CurvecastError(f"The executor has broken ({error}). The journal keeps the finished fits.") from None
        finally:
            for future in running:
                future.cancel()
        columns = [*Fit._fields, *RESULTS, "failure", *NOT_SAVED]
        table = pd.DataFrame([self.done[fit] for fit in fits if fit in self.done], columns=columns)
        return table.astype(dict.fromkeys([*RESULTS, "error", "scoring_seconds"], float) | {"failure": TEXT})

    def _keep(self, fit: Fit, future: Future[Any]) -> Fit:
        try:
            outcome = future.result()
        except TimeoutError:
            outcome = worker.timed_out(self.time_limit)
        except BrokenExecutor:
            raise
        except CancelledError:  # as Dask does with every fit when its cluster goes
            raise BrokenExecutor("it cancelled a fit") from None
        except Exception as error:  # each executor has an exception of its own for this
            outcome = {"failure": f"{worker.CRASHED} ({str(error)[:100]})", "interrupted": True}
        self.done[fit] = fit._asdict() | outcome
        if not outcome.get("interrupted"):  # which says nothing about the learner: with more memory it may succeed
            self.journal.add(self.learners[fit.learner].key, self.done[fit])
        return fit


def pickled(value: object) -> bytes:
    try:
        return cloudpickle.dumps(value)
    except (TypeError, PicklingError) as error:
        raise CurvecastError(
            f"A learner cannot be sent to a worker: {error}. Make that object inside the function that needs it."
        ) from None
