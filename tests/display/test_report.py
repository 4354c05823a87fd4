"""`curvecast.report`, and its command."""

import re
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_iris

import curvecast
from curvecast._helpers.files import DATA

EXAMPLE = DATA / "example.csv"


def text_of(html):
    return unescape(re.sub(r"<style>.*?</style>|<[^>]+>", "", html, flags=re.DOTALL))


def test_the_page_says_what_the_terminal_and_python_say_in_order(run):
    prices, goal = ["--cost", 0.25, "--worth", 500], ["--goal", 0.9, "--assurance", 0.8]
    assert "Wrote report.html" in run("report", EXAMPLE, *prices, *goal, "--at", "20k").out
    html = Path("report.html").read_text(encoding="utf-8")
    planned = curvecast.plan(EXAMPLE, cost=0.25, worth=500).attrs
    assert planned["answer"][0] in run("plan", EXAMPLE, *prices).out
    parts = [planned["answer"][0], "with 80% assurance", "best forecast", "Solid: measured", planned["reading"]]
    parts += ["came closest", f"We extrapolated with curvecast {curvecast.__version__}", "probability of 80%"]
    places = [text_of(html).index(part) for part in parts]
    assert places == sorted(places)
    assert {link[:26] for link in re.findall(r"(?:src|href)=\"([^\"]+)", html)} == {"data:image/svg+xml;base64,"}


def test_users_text_stays_text():
    hostile = '<script>alert(1)</script> {{ 7 * 7 }} $a$ "&'
    table = pd.DataFrame(
        {"dataset": hostile, "learner": hostile, "size": [1, 2, 4], "score": [1, 2, 2.5], hostile: "x"}
    )
    page = curvecast.report(table, metric=hostile, better="higher", unit=hostile, cost=0.1, worth=1, per=1)
    for html in (page.html, page._repr_html_()):
        assert "<script" not in html and text_of(html).count(hostile) > 5
    assert "<html" not in page._repr_html_()


def test_one_point_and_no_question_make_a_page_too():
    page = curvecast.report([100], [0.7])
    assert page.answer[0].startswith("With 1,000 rows") and "one or two sizes" in str(page)
    assert "could not be checked" in page.html and list(page.tables) == ["predict"]


def test_it_says_how_rows_were_split():
    rows = load_iris(as_frame=True).frame.assign(plant=lambda rows: rows.index // 3)
    fits = curvecast.measure(rows, "target", group="plant", learners="KNei", sizes=[30, 60], repeats=2, cores=1)
    page = curvecast.report(fits)
    assert fits.attrs["reading"] in text_of(page.html) and "held-out groups, of 3 rows" in page.methods


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--cost", 1], "both a cost and a worth"),
        (["--assurance", 0.8], "--goal"),
        (["--output", "c.csv"], "end in .html"),
    ],
)
def test_bad_questions_write_nothing(run, options, message):
    assert message in run("report", EXAMPLE, *options, status=2).err and not list(Path().iterdir())
