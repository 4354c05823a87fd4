"""Which method wins where."""

import numpy as np
import pytest
from known_methods import LIAR, ORACLE, errors_of
from scipy import stats

from curvecast.methods import last
from curvecast.study.follow_ups import situations


def test_follow_ups_know_an_oracle_from_a_liar(tmp_path, rising):
    errors = errors_of(tmp_path, rising, MDS=ORACLE, MMF=LIAR, Last=last.forecast)
    ranks = situations.ranking(errors, 20).set_index(["method", "measure", "segment"])["value"].sort_index()
    assert ranks["MDS", "rank_correlation"].to_numpy() == pytest.approx(1) and (ranks["MDS", "top1_regret"] == 0).all()
    assert ranks["MMF", "rank_correlation"].to_numpy() == pytest.approx(-1)
    expected = np.mean([stats.spearmanr(curves[:, 9], curves[:, -1]).statistic for curves in errors.scores])
    assert ranks["Last", "rank_correlation", 362] == pytest.approx(expected, abs=1e-6)

    by_learner = situations.by_learner(errors, 20)
    assert set(by_learner["best"]) == {"MDS"} and by_learner["lead_changes_at"].to_numpy() == pytest.approx(2**0.5)
    hindsight = situations.difficulty(errors, 20).query("measure == 'hindsight' and method == 'Last'")
    assert hindsight["value"].between(hindsight["from"], hindsight["to"]).all()
