"""The thesis's claims, on curves made to keep them and to break them."""

import pytest
from known_methods import LIAR, ORACLE, errors_of

from curvecast.methods import last
from curvecast.study.drawing.pages import claims_page
from curvecast.study.thesis import claims


@pytest.mark.parametrize(
    ("mds", "mmf", "holding", "failing"),
    [
        (ORACLE, LIAR, "1a 1b 1c 1d 1e 1f 3a 5b 6b 8b 9a 9f 9i", "2a 2b 3b 4a 5a 6a 6c 8a 8c 8e 9g 9h"),
        (LIAR, ORACLE, "2a 2b 4a 6a 6c 8a 9g 9h", "1a 1b 1c 1d 1e 1f 3a 5b 6b 8b 9a 9f 9i"),
    ],
)
def test_claims_both_ways(tmp_path, rising, mds, mmf, holding, failing):
    errors = errors_of(tmp_path, rising, MDS=mds, MMF=mmf, Last=last.forecast)
    table = claims.claims(errors, errors, draws=200)
    verdict = table.set_index("part")["verdict"]
    assert set(table["claim"]) == set(range(1, 10))
    assert set(verdict[holding.split()]) == {"holds"}
    assert set(verdict[failing.split()]) == {"fails"}
    page = claims_page(table.assign(statement="<script>"), "Claims")
    assert page.count('class="fails"') == (verdict == "fails").sum() and "<script>" not in page
