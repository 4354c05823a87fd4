"""Fits packed into jobs."""

from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.fits import Fit, all_fits
from curvecast.study.sources.batches import pack
from curvecast.study.terms import anchors_up_to


def test_jobs_are_sized_by_cost():
    fits = all_fits(LEARNERS, anchors_up_to(2**19), 2, 2)
    batches = pack(fits)
    assert sorted(fit for batch in batches for fit in batch) == sorted(fits)
    assert [Fit("SVCr", 2**19, 0, 0)] in batches
    costs = [sum(fit.cost for fit in batch) for batch in pack(all_fits(LEARNERS, anchors_up_to(4096), 5, 5))]
    assert max(costs) < 1.2 * min(costs)
