"""Make many fits on several cores, each within a time limit, and keep every one that ends."""

import multiprocessing
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from typing import Any

import joblib
import pandas as pd
import sklearn
from joblib.externals.loky.backend import get_context
from pebble import ProcessExpired, ProcessPool

from curvecast._helpers.dtypes import TEXT
from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError
from curvecast.measuring import worker
from curvecast.measuring.fits import Fit
from curvecast.measuring.journal import Journal, Record
from curvecast.measuring.sample import Sample

PROTOCOL = 1  # raise this when a change to splitting or fitting changes scores, so that stored fits are not reused
RESULTS = ["seconds", "train", "valid", "test"]


class Runner:
    """Use it in a `with` block. A fit that fails or times out has its reason under `failure`, and no score."""

    def __init__(
        self,
        sample: Sample,
        estimators: dict[str, Any],
        scoring: str,
        time_limit: float,
        workers: int,
        journal: PathLike | None,
    ) -> None:
        self.time_limit, self.journal = time_limit, Journal(journal)
        self.experiments = {
            name: joblib.hash((PROTOCOL, sklearn.__version__, sample.digest, name, estimator, scoring))
            for name, estimator in estimators.items()
        }
        self.done = {
            Fit(*(record[field] for field in Fit._fields)): record
            for experiment in self.experiments.values()
            for record in self.journal.read(experiment)
            if record.get("time_limit", time_limit) >= time_limit  # with more time, a fit is tried again
        }
        # A fork shares the rows and starts at once. Elsewhere loky spawns without importing the user's script again.
        context = multiprocessing.get_context("fork") if sys.platform == "linux" else get_context("loky")
        self.pool = ProcessPool(
            workers, initializer=worker.start, initargs=[sample, estimators, scoring], context=context
        )

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.pool.stop()
        self.pool.join()

    def run(self, fits: Sequence[Fit], advance: Callable[[float], None] = lambda cost: None) -> pd.DataFrame:
        """A row for each fit, in their order. `advance` is told each one's estimated cost as it ends."""
        advance(sum(fit.cost for fit in fits if fit in self.done))
        waiting = sorted((fit for fit in fits if fit not in self.done), key=lambda fit: -fit.cost)
        futures: dict[Any, Fit] = {
            self.pool.schedule(worker.run, [fit], timeout=self.time_limit): fit for fit in waiting
        }
        for future in as_completed(futures):
            fit = futures[future]
            self.done[fit] = fit._asdict() | self._outcome(fit, future)
            self.journal.add(self.experiments[fit.learner], self.done[fit])
            advance(fit.cost)
        table = pd.DataFrame([self.done[fit] for fit in fits], columns=[*Fit._fields, *RESULTS, "failure"])
        return table.astype(dict.fromkeys(RESULTS, float) | {"failure": TEXT})

    def _outcome(self, fit: Fit, future: Any) -> Record:
        try:
            return future.result()
        except TimeoutError:
            return {"failure": f"timed out after {self.time_limit:g} s", "time_limit": self.time_limit}
        except (ProcessExpired, MemoryError) as error:
            # This says nothing about the learner, so it is not stored: a retry with more memory may succeed.
            raise CurvecastError(
                f"Fitting {fit.learner} on {fit.size} rows ended its process ({error or 'out of memory'}). "
                "Finished fits are kept; run again with more memory, or without that learner."
            ) from None
