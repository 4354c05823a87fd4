"""Learners that tell what was asked of them. They stand here so that a worker can import them."""

import time

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class Counted(ClassifierMixin, BaseEstimator):
    """Notes each fit in a file, and takes its time on larger sets."""

    def __init__(self, log=None, slow_from=np.inf):
        self.log, self.slow_from = log, slow_from

    def fit(self, features, labels):
        with self.log.open("a") as file:
            file.write(f"{len(labels)}\n")
        time.sleep(60 * (len(labels) >= self.slow_from))
        return self

    def predict(self, features):
        return np.zeros(len(features), int)
