"""What scoring would have cost in LCDB, which records training times alone."""

import time
import warnings
from functools import cache

import numpy as np
from sklearn.datasets import load_digits
from threadpoolctl import threadpool_limits

from benchmarks.timing import timed
from curvecast.measuring.learners import learner_named


@cache
def scoring_beside_training(learner):
    """Measured here: scoring its training rows, over training on them."""
    features, labels = load_digits(return_X_y=True)
    features += np.random.default_rng(0).random(features.shape)  # QDA refuses pixels that never change
    model = learner_named(learner)
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        training = timed(lambda: model.fit(features, labels), time.process_time)
        return timed(lambda: model.predict(features), time.process_time) / training


def scoring_seconds(fits, rows_scored):
    """Each fit's training time for a row, times the rows scored and its learner's ratio.

    Neighbours hardly train. They compare each row with all the training rows, as a kernel machine does with most, and
    are charged as the RBF machine is on the same fit.
    """
    each = fits["seconds"] / fits["size"] * rows_scored
    seconds = each * fits["learner"].map(scoring_beside_training)
    of_kernel = seconds.where(fits["learner"] == "SVCr").groupby([fits["size"], fits["outer_seed"]]).transform("max")
    return np.fmax(seconds, of_kernel.where(fits["learner"] == "KNei"))
