"""`make docs`: copy pictures and numbers from results/ into the docs, and rerun their examples.

Only what has been built with the default settings is copied; the rest stays as it is.
"""

import json
import shutil
import tempfile
from pathlib import Path

import pandas as pd

from curvecast.study.sources.fields.catalogue import SOURCES, TEST_ONLY
from curvecast.study.terms import VIEWS
from tools.examples import refreshed
from tools.pages import PAGES, ROOT, fill, markdown

RESULTS, PICTURES = ROOT / "results", ROOT / "docs" / "figures"


def result(name):
    return pd.read_csv(RESULTS / f"{name}.csv")


def with_interval(row, name="value", digits=".3g"):
    prefix = "" if name == "value" else f"{name}_"
    return f"{row[name]:{digits}} ({row[prefix + 'lower']:{digits}} to {row[prefix + 'upper']:{digits}})"


def verdicts(name):
    table = result(name)
    counts = table["verdict"].value_counts()
    tally = (
        f"**{table['reproduced'].sum()} of {len(table)} parts are reproduced.** Beyond these datasets, "
        f"{counts.get('holds', 0)} hold, {counts.get('fails', 0)} fail and {counts.get('undecided', 0)} are undecided."
    )
    rows = [
        (row["part"], row["statement"], row["test"], with_interval(row), row["verdict"])
        for _, row in table[~table["reproduced"]].iterrows()
    ]
    header = ["part", "not reproduced", "test", "measured (95% interval)", "verdict"]
    return f"{tally}\n\n{markdown(header, rows)}" if rows else tally


def ratios(name):
    table = result(name)
    rows = [
        (method, *(with_interval(row, "ratio", ".3f") for _, row in rows[::-1].iterrows()), rows["cells_won"].iloc[-1])
        for method, rows in table.groupby("method", sort=False)
    ]
    return markdown(["version", "absolute error", "binary error", "risk", "cells of 136 won in absolute error"], rows)


def coverage(name):
    rows = [
        (method, *map("{:.1%}".format, (rows.query("by == 'all'")["value"].item(), rows["value"].min())))
        for method, rows in result(name).query("level == 0.9").groupby("method")
    ]
    return markdown(["90% intervals hold", "overall", "at the worst length or reach"], rows)


def models(name):
    table = result(name)
    table = table[(table.index < 2) | ~table["method"].str.contains("-")].head(8)
    rows = [
        (
            f"`{row['method']}`",
            with_interval(row, "value", ".4f"),
            with_interval(row, "versus_mmf", "+.4f"),
            f"{row['all_families']:.4f}",
        )
        for _, row in table.iterrows()
    ]
    return markdown(["configuration", "held-out families", "minus MMF's", "all families"], rows)


def headline(name):
    table = result(name).pivot_table("value", "reading", ["metric", "method"], sort=False)[
        ["absolute_error", "binary_error"]
    ]
    header = ["reading", *(f"{method}, {metric.split('_')[0]}" for metric, method in table.columns)]
    return markdown(header, [(f"`{reading}`", *map("{:.4f}".format, row)) for reading, row in table.iterrows()])


def cell(row, digits):
    return f"{row['value']:{digits}}" if pd.isna(row["lower"]) else with_interval(row, digits=digits)


def fields_overall(name):
    table = result(name).query("level == 'all' and method == 'Learned'").set_index(["view", "measure"])
    styles = {"error": ".3f", "interval": ".2f", "coverage": ".1%"}
    rows = [
        (
            f"`{view}`",
            *(cell(table.loc[view, measure], style) for measure, style in styles.items()),
            f"{table.loc[(view, 'refused'), 'value']:.0%}",
        )
        for view in VIEWS
    ]
    return markdown(["view", "error", "interval score", "90% intervals hold", "refused"], rows)


def fields_by_source(name):
    table = (
        result(name).query("level == 'source' and method == 'Learned'").set_index(["name", "view", "measure"])["value"]
    )
    rows = [
        (
            f"`{source}`",
            "test only" if about.fold == TEST_ONLY else about.fold,
            *(f"{table[source, view, 'error']:.2f}, {table[source, view, 'coverage']:.0%}" for view in VIEWS),
        )
        for source, about in SOURCES.items()
    ]
    return markdown(["source", "fold", *(f"`{view}`: error, coverage" for view in VIEWS)], rows)


def fields_by_method(name):
    table = result(name).query("level == 'all' and view != 'bare'").set_index(["method", "view", "measure"])
    views = ("full", "reference")
    rows = [
        (
            method,
            f"`{view}`",
            cell(table.loc[method, view, "error"], ".2f"),
            *(f"{table.loc[(method, view, measure), 'value']:.0%}" for measure in ("wrong_picks", "refused")),
        )
        for method in table.index.unique("method")
        for view in (views if method in ("Learned", "MDS") else views[:1])
    ]
    return markdown(["method", "view", "error", "rivals put in the wrong order", "refused"], rows)


def published_tests(name):
    table = result(name).pivot_table("value", "method", "test", sort=False)
    rows = [(method, f"{google:.4f}", f"{lin:.1f}") for method, (google, lin) in table.iterrows()]
    return markdown(["method", "Google's images (lower is better)", "Lin's fine-tuning (higher is better)"], rows)


def is_published(name):
    record = RESULTS / f"{name}.json"
    return record.exists() and not json.loads(record.read_text(encoding="utf-8"))["changed"]


# Each table of the docs: the result that it comes from, and its writer.
TABLES = {
    "claims": ("claims", verdicts),
    "poster_findings": ("poster_findings", verdicts),
    "headline": ("sensitivity", headline),
    "models": ("models", models),
    "coverage": ("learned_calibration", coverage),
    "learned_summary": ("learned_summary", ratios),
    "learned_one_split": ("learned_one_split", ratios),
    "fields": ("fields", fields_overall),
    "fields_by_source": ("fields", fields_by_source),
    "fields_by_method": ("fields", fields_by_method),
    "fields_published": ("fields_published", published_tests),
}

if __name__ == "__main__":
    for table, (name, write) in TABLES.items():
        if is_published(name):
            fill(table, write(name))
    pictures = [path for path in RESULTS.glob("*.png") if is_published(path.stem)]
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            page.write_text(text := refreshed(page.read_text(encoding="utf-8"), folder), encoding="utf-8")
            for source in [*pictures, *Path(folder).glob("*.png")]:
                if f"figures/{source.name}" in text:
                    shutil.copy(source, PICTURES)
