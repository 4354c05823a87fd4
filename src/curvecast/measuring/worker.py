"""One fit, inside a worker process that can be killed when it takes too long."""

import os
import threading
import time
import warnings
from multiprocessing import parent_process
from typing import Any
from zlib import crc32

import numpy as np
import sklearn
from sklearn.base import clone
from sklearn.metrics import get_scorer
from threadpoolctl import threadpool_limits

from curvecast.measuring.fits import Fit
from curvecast.measuring.sample import Sample

_held: dict[str, Any] = {}


def start(sample: Sample, estimators: dict[str, Any], scoring: str) -> None:
    # One thread, since the sums of a threaded BLAS, and so the results, depend on the number of cores.
    _held.update(sample=sample, estimators=estimators, scoring=scoring, limits=threadpool_limits(1))
    warnings.simplefilter("ignore")  # LCDB counts a learner that has not converged
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def run(fit: Fit) -> dict[str, Any]:
    sample, scoring = _held["sample"], _held["scoring"]
    split = sample.splits[fit.outer_seed, fit.inner_seed]
    rows = {"train": split.train[: fit.size], "valid": split.valid, "test": split.test}
    estimator = clone(_held["estimators"][fit.learner])
    unseeded = [
        name for name, value in estimator.get_params().items() if name.endswith("random_state") and value is None
    ]
    estimator.set_params(**dict.fromkeys(unseeded, crc32(repr(tuple(fit)).encode())))
    features = getattr(sample.features, "iloc", sample.features)
    try:
        began = time.perf_counter()
        estimator.fit(features[rows["train"]], sample.labels[rows["train"]])
        seconds = time.perf_counter() - began
        if scoring == "accuracy":
            # One prediction for all three sets: on small ones, the checks cost more than the work.
            together = np.concatenate(list(rows.values()))
            with sklearn.config_context(skip_parameter_validation=True):
                hits = estimator.predict(features[together]) == sample.labels[together]
            scores = [part.mean() for part in np.split(hits, np.cumsum([len(rows["train"]), len(split.valid)]))]
        else:
            scores = [get_scorer(scoring)(estimator, features[part], sample.labels[part]) for part in rows.values()]
    except MemoryError:
        raise
    except Exception as error:
        return {"failure": f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"}
    if not np.isfinite(scores).all():
        return {"failure": f"{scoring} is undefined on these rows"}
    return {"seconds": seconds, **dict(zip(rows, map(float, scores), strict=True))}
