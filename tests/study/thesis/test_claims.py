"""The thesis's claims, on curves made to keep them and to break them."""

import numpy as np
import pandas as pd
import pytest
from known_methods import LIAR, ORACLE, errors_of
from samples import curves_from

from curvecast.methods import last
from curvecast.study.pages.rendering import render
from curvecast.study.terms import anchors_up_to
from curvecast.study.thesis import claims
from curvecast.study.thesis.evidence import Evidence

SEGMENTS = np.array(anchors_up_to(4096)[:-1])
LETTERS = dict(zip(range(1, 10), (12, 6, 2, 2, 5, 3, 2, 6, 16), strict=True))


def parts_of(*numbers):
    return {f"{number}{chr(ord('a') + place)}" for number in numbers for place in range(LETTERS[number])}


def evidence_of(errors, blind=()):
    return Evidence.over_families(errors, 200, np.ones(len(errors.segments), bool), blind)


def judged(folder, curves, mds, mmf, blind=()):
    """HIGGS is six near copies of the first dataset."""
    random = np.random.default_rng(0)
    copies = curves_from(curves[curves.dataset == 0].scores + random.normal(0, 1e-6, (6, 1, 17)))
    lcdb = errors_of(folder.mktemp("lcdb"), curves, MDS=mds, MMF=mmf, Last=last.forecast)
    higgs = errors_of(folder.mktemp("higgs"), copies, MDS=mds, MMF=mmf, Last=last.forecast)
    jackknife = Evidence.by_jackknife(higgs, np.ones(len(higgs.segments), bool), blind)
    return claims.claims(evidence_of(lcdb, blind), jackknife).set_index("part", drop=False)


def crossing(shares):
    """Two learners on 400 datasets, of which these shares have the wrong leader at each segment."""
    behind = np.arange(400)[:, None] < 400 * np.append(shares, 0)
    return curves_from(np.stack([np.where(behind, 0.4, 0.6), np.full(behind.shape, 0.5)], axis=1))


@pytest.fixture(scope="module")
def cases(tmp_path_factory, rising):
    half_and_falling = crossing(np.linspace(0.5, 0.02, 16))  # a straight line in the logarithm of the size
    return {
        "MDS is right": judged(tmp_path_factory, rising, ORACLE, LIAR),
        "MMF is right": judged(tmp_path_factory, rising, LIAR, ORACLE),
        "both are right": judged(tmp_path_factory, half_and_falling, ORACLE, ORACLE),
        "exponential": judged(tmp_path_factory, crossing(0.2 * np.exp(-SEGMENTS / 1500)), ORACLE, LIAR),
    }


@pytest.mark.parametrize(
    ("case", "holding", "failing"),
    [
        (
            "MDS is right",
            {*parts_of(1), "3a", "5b", "6b", "8b", "9a", "9l", "9p"},
            {"2b", "2d", "2f", "3b", "4a", "4b", "5a", "6a", "6c", "8a", "8c", "8d", "8e", "8f", "9m", "9n", "9o"},
        ),
        (
            "MMF is right",
            {*parts_of(2), "4a", "6a", "6c", "8a", "9m", "9n", "9o"},
            {*parts_of(1), *(parts_of(9) - {"9m", "9n", "9o"}), "3a", "5b", "5c", "5d", "6b", "8b"},
        ),
        ("both are right", {"5e"}, {"2a", "2c", "2e", "7a", "7b"}),
        ("exponential", {"7a", "7b"}, {"5e"}),
    ],
)
def test_claims_both_ways(cases, case, holding, failing):
    verdicts = cases[case]["verdict"]
    assert holding <= set(verdicts.index[verdicts == "holds"])
    assert failing <= set(verdicts.index[verdicts == "fails"])
    assert cases[case]["reproduced"][list(holding)].all() and not cases[case]["reproduced"][list(failing)].any()


def test_every_part_can_fail_and_every_interval_holds_its_value(cases):
    table = pd.concat(cases.values())
    assert set(table["part"][table["verdict"] == "fails"]) == set(table["part"]) == parts_of(*LETTERS)
    measured = table.dropna(subset=["value", "lower"])
    outside = measured[~measured["value"].between(measured["lower"] - 1e-6, measured["upper"] + 1e-6)]
    assert outside.empty, outside[["value", "lower", "upper"]].to_string()


def test_one_anchor_decides_nothing_where_a_method_is_undefined_there(tmp_path_factory, rising):
    def lies_at_first(task):
        return (LIAR if task.segments.lengths.max() == 1 else ORACLE)(task)

    blind = judged(tmp_path_factory, rising, lies_at_first, lies_at_first, blind=("MDS",))
    assert set(blind.index[blind["verdict"] == "not measured"]) == {"5a", "5b", "5c", "5d", "8c", "8e"}
    assert set(blind["verdict"][["1b", "1d", "1f"]]) == {"holds"}

    def truthful_at_first(task):
        return (ORACLE if task.segments.lengths.max() == 1 else LIAR)(task)

    assert judged(tmp_path_factory, rising, ORACLE, truthful_at_first)["verdict"]["3a"] == "holds"


def test_the_page_counts_and_escapes(cases):
    parts = cases["MDS is right"].assign(statement="<script>")
    record = {"changed": {"datasets": ["<script>"]}, "commit": None, "versions": {}}
    page = render("verdicts.html", title="Claims", parts=parts, record=record)
    assert page.count('class="fails"') == (parts["verdict"] == "fails").sum() and "<script>" not in page
    assert page.index(f"{parts['reproduced'].sum()} of 54 parts are reproduced") < page.index("Beyond these datasets")
