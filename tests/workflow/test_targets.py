"""Every kind of figure, the report and users' own studies, on subsets that build quickly."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_breast_cancer
from throwaway import ROOT

from curvecast.study.poster.tables import tables
from curvecast.study.results import commit

pytestmark = pytest.mark.slow
SUBSET = ["--config", "learners=SVCs,rFor,LogR,KNei", "datasets=3,6,12,44,61", "bootstrap={draws: 50}"]
KINDS = [
    "fig4_1",
    "examples/rFor/6/91/4096",
    "fig6_1",
    "fig6_2",
    "fig6_4",
    "figA_1",
    "figA_7",
    "figA_10",
    "fig6_3_established",
    "by_learner",
    "difficulty",
    "ranking",
]


def test_each_kind_of_figure_and_the_report(project):
    pages = ["results/claims.html"]
    targets = [*(f"results/{name}.pdf" for name in KINDS), *pages]
    project.run(*targets, *SUBSET)
    assert all(len(project.table(f"{name}.csv")) for name in KINDS if name != "figA_10")
    assert set(project.table("claims.csv")["claim"]) == set(range(1, 10))
    project.run(*targets, "--report", "report.html", *SUBSET, cores=None)
    report = (project.folder / "report.html").read_text()
    assert all(name in report for name in [*KINDS, "claims.html", "Spearman"])
    assert not re.search(r"<(script|link)[^>]*(src|href)=.https?:", report)
    assert "System Message" not in report


def test_a_result_and_the_report_tell_its_own_settings(project):
    def report_and_title():
        project.run("--report", "report.html", cores=None)
        with Image.open(project.folder / "results/fig6_3.png") as picture:
            record, height = json.loads(picture.info["Description"]), picture.height
        assert record == json.loads((project.folder / "results/fig6_3.json").read_text())
        assert record["versions"]["pandas"] == pd.__version__ and record["commit"] == commit()
        return (project.folder / "report.html").read_text(), record["changed"], height

    project.run("results/fig6_3.pdf", "--config", "datasets=61", "higgs={max_anchor: 64}")
    report, changed, taller = report_and_title()
    assert changed == {"datasets": [61]} and "datasets = [61]" in report
    assert all(f"fig6_3.{suffix}" in report for suffix in ("pdf", "png", "csv")) and "fig6_2.p" not in report
    project.run("results/fig6_3.pdf")
    report, changed, height = report_and_title()
    assert changed == {} and "datasets = [61]" not in report
    assert height < taller  # by the title's line on the settings


def test_check_fails_on_a_disagreement_and_keeps_its_table(project):
    assert (
        "numbers disagree with the reference"
        in project.run("check", "--config", "mds={k: 5}", fails=True).splitlines()[-1]
    )
    agrees = project.table("check.csv").query("check == 'errors in each cell'").set_index("item")["agrees"]
    assert agrees.filter(like="method Last").all() and not agrees.filter(like="method MDS").all()


def test_mmf_by_torch(project):
    target = "studies/thesis/extrapolations/MMF/rFor/6/91.parquet"
    project.run(f"results/{target}")
    by_numba = project.table(target)["prediction"]
    project.run(f"results/{target}", "--config", "mmf={engine: torch}")
    assert 0 < (project.table(target)["prediction"] - by_numba).abs().max() < 0.02


@pytest.mark.lengthy
def test_the_verdicts_the_readings_and_the_paper(project):
    """On all of LCDB, against the values of an independent check."""
    project.run("results/reproduction.html", "--config", "bootstrap={draws: 300}")
    claims, readings = project.table("claims.csv").set_index("part"), project.table("sensitivity.csv")
    for table in (claims, readings.dropna(subset="value")):
        assert table["value"].between(table["lower"], table["upper"]).all()
    assert claims["value"][["2f", "3a", "3b", "7b"]].tolist() == pytest.approx(
        [-0.0033, 0.016, 0.755, -0.106], rel=0.04
    )
    assert claims["verdict"][["2f", "7b", "9c", "9e"]].tolist() == ["fails", "fails", "undecided", "undecided"]
    assert claims.loc["9c", ["lower", "upper"]].tolist() == pytest.approx([-0.054, 0.020], abs=0.006)
    errors = readings.query("metric == 'absolute_error'").set_index(["reading", "method"])["value"]
    assert errors["as_published", "MMF"] == pytest.approx(0.0471, abs=3e-4) and errors["scaling_first", "MDS"] < 0.05

    paper = (project.folder / "results/reproduction.html").read_text()
    assert f"{claims['reproduced'].sum()} of {len(claims)} parts are reproduced" in paper
    assert "bootstrap.draws = 300" in paper and "snakemake thesis poster" in paper


def test_a_figure_builds_only_what_it_needs(project):
    assert not any(
        "higgs" in path.split("/")[2] for path in project.planned("results/fig6_2.pdf") if path.count("/") > 2
    )
    assert not any("extrapolations" in path for path in project.planned("results/fig4_1.pdf"))
    whole = project.planned()
    assert len([path for path in whole if re.fullmatch(r"results/fig\w_\d+\.pdf", path)]) == 18
    assert not any("training" in path or "measured" in path for path in whole)


def test_the_posters_tables(project):
    files = [f"poster/poster/{model}.parquet" for model in ("log2", "pow4")]
    project.run(*(f"results/{name}" for name in files))
    assert len(project.table(files[0]).groupby(["dataset", "learner"])) == 58
    table = tables(pd.concat(map(project.table, files))).query("optimiser == 'lm' and start == 'kmeans'")
    assert len(table) == 16
    assert ((table["share"] - table["published"]).abs() <= np.where(table["model"] == "log2", 0.03, 0.10)).all()


def test_a_configured_method_appears_in_the_tables(project):
    project.run(
        "results/studies/thesis/scores.csv", *SUBSET, "methods={mine: {kind: parametric, model: pow3, steps: 7}}"
    )
    scores = project.table("studies/thesis/scores.csv")
    assert (
        set(scores["method"]) == {"MDS", "MMF", "Last", "mine"} and (scores.groupby("method").size() == 3 * 136).all()
    )
    assert scores.query("method == 'mine'")["unconverged"].sum() > 0


def test_the_docs_new_method_is_one_file_and_one_setting(project, tmp_path_factory):
    library = shutil.copytree(ROOT / "src", tmp_path_factory.mktemp("library") / "src")
    (source,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL)
    (library / "curvecast/methods/trend.py").write_text(source)
    project.environment["PYTHONPATH"] = str(library)
    methods = "methods={flat: {kind: trend, share: 0}, bold: {kind: trend, share: 0.5}}"
    project.run("results/studies/thesis/scores.csv", *SUBSET, methods)
    errors = project.table("studies/thesis/scores.csv").query("metric == 'absolute_error'").groupby("method")["value"]
    assert errors.mean()["flat"] == errors.mean()["Last"] != errors.mean()["bold"]

    program = "import curvecast; print(curvecast.predict([1, 2], [.5, .6], at=4, method='trend').prediction.item())"
    assert float(subprocess.check_output([sys.executable, "-c", program], env=project.environment)) == pytest.approx(
        0.63
    )
    contract = [sys.executable, "-m", "pytest", "tests/methods/test_contract.py", "-k", "trend"]
    assert b"2 passed," in subprocess.check_output(contract, cwd=ROOT, env=project.environment)


def test_own_curves_with_awkward_names(project):
    rows = pd.MultiIndex.from_product(
        [["a/b", "all"], ["it's $x", "y"], [100, 200, 400, 800]], names=["task", "model", "n"]
    ).to_frame()
    rows.assign(accuracy=0.9 - np.arange(16) % 5 / 50 - rows["n"] ** -0.5).to_csv(
        project.folder / "mine.csv", index=False
    )
    project.run("results/own/fig6_3.pdf", "--config", "own={curves: mine.csv}", "shard_by=dataset")
    figure = project.table("own/fig6_3.csv")
    assert set(figure["comparison"]) == {"MDS vs MMF", "MDS vs Last", "MMF vs Last"} and set(figure["segment"]) == {
        100,
        200,
        400,
    }


def test_own_rows(project):
    load_breast_cancer(as_frame=True).frame.to_csv(project.folder / "my rows.csv", index=False)
    project.run(
        "results/own/fig6_3.pdf",
        "--config",
        "own={rows: {my rows.csv: target}, outer_seeds: 2, inner_seeds: 1}",
        "learners=dTre,KNei",
    )
    assert set(project.table("studies/own/curves.parquet")["dataset"]) == {"my rows"}
    assert project.table("own/fig6_3.csv")["target"].max() == 362


def test_a_path_with_braces_is_read_and_rows_that_are_left_out_are_named(project):
    (project.folder / "run {a}.csv").write_text("size,accuracy\n16,0.5\n32,\n64,0.7\n")
    console = project.run("results/studies/own/curves.parquet", "--config", "own={curves: 'run {a}.csv'}")
    assert project.table("studies/own/curves.parquet")["score"].tolist() == [0.5, 0.7]
    assert "curvecast: row 3: no score, so left out." in console
