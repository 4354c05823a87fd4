"""Run fits where the user wants them, under a progress bar."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from math import inf

import pandas as pd
from rich.console import Console
from rich.progress import Progress

from curvecast._helpers.files import PathLike
from curvecast._helpers.threads import available_threads
from curvecast.exceptions import CurvecastError
from curvecast.measuring.fits import Fit
from curvecast.measuring.pools import on_executor, own_workers
from curvecast.measuring.runner import Learning, Runner, pickled


@dataclass(frozen=True)
class Fitting:
    time_limit: float
    cores: int | None
    executor: Executor | None
    journal: PathLike | None
    progress: bool

    def __post_init__(self) -> None:
        if not self.time_limit > 0 or (self.cores not in (None, -1) and self.cores < 1):
            raise CurvecastError("The time limit and the number of cores must be above 0.")

    def workers(self, alone: bool = False) -> int:
        asked = available_threads() if self.cores == -1 else self.cores or (1 if alone else available_threads())
        return min(asked, available_threads())

    @contextmanager
    def of(
        self, learners: Mapping[str, Learning], alone: bool = False, deadline: float = inf
    ) -> Iterator[Callable[[list[Fit], str], pd.DataFrame]]:
        """Yields a function that makes fits, under a bar with the given title.

        With `alone`, one runs at a time and may use the whole machine, unless the user gave a number of cores.
        """
        count, keep = self.workers(alone), all(learner.is_installed for learner in learners.values())
        code = pickled([learner.code for learner in learners.values()])
        workers = (
            nullcontext(on_executor(self.executor, self.time_limit))
            if self.executor
            else own_workers(count, self.time_limit, code, keep, one_thread=not alone or count > 1)
        )
        with workers as pool, Progress(console=Console(stderr=True), transient=True, disable=not self.progress) as bar:
            runner = Runner(learners, pool, self.time_limit, self.journal)

            def fit(fits: list[Fit], title: str) -> pd.DataFrame:
                task = bar.add_task(title, total=sum(fit.cost for fit in fits))
                return runner.run(fits, lambda cost: bar.advance(task, cost), deadline)

            yield fit
