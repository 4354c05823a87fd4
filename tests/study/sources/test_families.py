"""Folds by family."""

import numpy as np

from curvecast.study.sources.families import OUTSIDE, fold_of, lcdb_families


def test_the_folds_are_even():
    families = np.array(list(lcdb_families().values()))
    folds = fold_of(families)
    assert len(set(families)) == 151
    assert np.ptp(np.bincount(folds)) <= 1
    assert fold_of(np.array(["higgs", "3"])).tolist() == [OUTSIDE, OUTSIDE]
