"""Whatever the layout and the names, the reader returns the curves that were written, or refuses."""

import numpy as np
import pytest
from layouts import written

from curvecast import CurvecastError, read_curves

FILES = 200


def outcome(seed, path):
    known = written(seed)
    path.write_text(known.text)
    try:
        curves = read_curves(path)
    except CurvecastError as error:
        return "refused" if "--" in str(error) else f"refused without an option: {error}"
    found = np.stack([curves.sizes, curves.metric.to_user(curves.scores)], axis=1)
    same = len(found) == len(known.curves) and all(
        any(curve.shape == other.shape and np.allclose(curve, other) for other in found) for curve in known.curves
    )
    return "read" if same and curves.metric.better == known.better else f"misread: {curves.reading}"


@pytest.mark.filterwarnings("ignore::curvecast.CurvecastWarning")
def test_known_curves_come_back_or_are_refused(tmp_path):
    outcomes = {seed: outcome(seed, tmp_path / "results.txt") for seed in range(FILES)}
    assert {seed: what for seed, what in outcomes.items() if what not in ("read", "refused")} == {}
    assert list(outcomes.values()).count("refused") < 0.3 * FILES
