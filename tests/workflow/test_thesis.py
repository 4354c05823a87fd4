"""The workflow on the real LCDB, against the reference numbers."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from throwaway import ROOT, Project

from curvecast.curves import Curves
from curvecast.methods.mds.reference import shipped_reference

CELL = ["metric", "segment", "target"]
TABLES = ["fig6_4", "fig7_1", "fig4_1", "figA_12", "studies/thesis/scores"]


@pytest.fixture(scope="module")
def built(tmp_path_factory, archive):
    project = Project(tmp_path_factory.mktemp("thesis") / "with spaces and àccents", archive)
    project.console = project.run("results/fig6_3.pdf", *(f"results/{name}.csv" for name in TABLES), cores=32)
    return project


def test_counts(built):
    curves = Curves.load(built.folder / "results/studies/thesis/curves.parquet")
    assert (len(curves), len(set(curves.dataset)), (curves.lengths - 1).sum()) == (4192, 245, 53908)
    assert len(built.table("studies/thesis/extrapolations/MDS/all/all/all.parquet")) == 398482
    np.testing.assert_array_equal(shipped_reference().scores_at(curves.anchors), curves.scores_at(curves.anchors))


def test_every_number_agrees_with_its_reference(built):
    assert built.run("check").splitlines()[-1].startswith("curvecast: All 2,")
    check = built.table("check.csv")
    assert check["agrees"].all()
    assert check.groupby("check").size().to_dict() == {
        "errors in each cell": 3 * 3 * 136,
        "figure 6.4": 32,
        "figure 7.1": 3 * 465 + 6,
        "figure 4.1": 4,
    }
    assert len(built.table("fig7_1.csv")) == 4217
    assert set(built.table("fig6_4.csv").groupby(["method", "segment"])["count"].sum()) == {28460}


def test_the_console_is_calm_and_ends_with_what_to_open(built):
    lines = built.console.splitlines()
    assert len(lines) <= 12 and "jobs done" in lines[-2] and lines[-1].startswith("Open results/fig4_1.csv, ")
    assert built.run("results/fig6_3.pdf").splitlines()[-1] == "Open results/fig6_3.pdf"


def test_figure_6_3_is_the_difference_of_the_methods(built):
    figure, methods = (
        built.table("fig6_3.csv"),
        built.table("figA_12.csv").pivot(index=CELL, columns="method", values="value"),
    )
    assert list(figure.columns) == ["comparison", *CELL, "value"]
    assert len(figure) == 9 * 136 - 2 * 16
    for comparison, rows in figure.set_index(CELL).groupby("comparison"):
        first, second = comparison.split(" vs ")
        np.testing.assert_allclose(rows["value"], (methods[first] - methods[second])[rows.index], atol=1e-7)
    assert (built.folder / "results/fig6_3.pdf").read_bytes().startswith(b"%PDF")
    assert (built.folder / "results/fig6_3.png").read_bytes().startswith(b"\x89PNG")


def test_figure_4_1s_neighbours_average_to_its_prediction(built):
    table = built.table("fig4_1.csv")
    assert table.query("series == 'neighbour' and size == 1448")["value"].mean() == pytest.approx(0.782292, abs=1e-6)


def test_a_single_cell_is_a_target(built):
    path = "studies/thesis/extrapolations/MDS/SVCs/3/256.parquet"
    built.run(f"results/{path}")
    cell = built.table(path)
    assert list(cell.columns) == ["learner", "dataset", "segment", "target", "prediction", "truth"]
    assert cell["target"].tolist() == [362, 512, 724, 1024, 1448, 2048]
    assert cell["prediction"][4] == pytest.approx(0.782292, abs=1e-6)


def test_a_segment_that_the_dataset_lacks(built):
    assert "Dataset 61 has no segment 256" in built.message(
        "results/studies/thesis/extrapolations/Last/SVCs/61/256.parquet"
    )


def kinds(outputs):
    return {path.removeprefix("results/").removeprefix("studies/thesis/").split("/all")[0] for path in outputs}


FIGURE = {"tables/fig6_3.parquet", "fig6_3.csv", "fig6_3.json", "fig6_3.pdf", "fig6_3.png"}


@pytest.mark.parametrize(
    ("setting", "rerun"),
    [
        ("mds={k: 5}", {"extrapolations/MDS", "picks/MDS", *FIGURE}),
        ("ties=neutral", FIGURE),
        ("higgs={max_anchor: 64}", set()),
    ],
)
def test_a_setting_reruns_what_depends_on_it(built, setting, rerun):
    assert kinds(built.planned("results/fig6_3.pdf", "--config", setting)) == rerun


def change_library(project, tmp_path, monkeypatch, file, old=b"", new=b"\n# changed\n"):
    path = shutil.copytree(ROOT / "src", tmp_path / "src") / "curvecast" / file
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    monkeypatch.setitem(project.environment, "PYTHONPATH", str(tmp_path / "src"))


def only(method):
    return {f"extrapolations/{method}", f"picks/{method}", *FIGURE}


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        (["methods/last.py"], only("Last")),
        (["methods/mds/neighbours.py"], only("MDS")),
        (["methods/options.py"], set()),
        (["methods/parametric/adam.py"], only("MMF")),
        (["methods/models.py", b"start=(0.5,", b"start=(0.4,"], only("MMF")),
        (["methods/models.py", b'"a - b * x**-c"', b'"a - b / x**c"'], set()),
        (["study/drawing/triangles.py"], {"fig6_3.pdf", "fig6_3.png"}),
        (["advice/race.py"], set()),
    ],
)
def test_library_code_reruns_what_depends_on_it(built, tmp_path, monkeypatch, change, rerun):
    change_library(built, tmp_path, monkeypatch, *change)
    assert kinds(built.planned("results/fig6_3.pdf")) == rerun


def test_a_changed_shipped_file_reruns_what_reads_it(built, tmp_path, monkeypatch):
    learned, last = (f"results/studies/own/extrapolations/{name}/all/all/all.parquet" for name in ("Learned", "Last"))
    arguments = [learned, last, "--config", f"own={{curves: '{ROOT}/src/curvecast/data/example.csv'}}"]
    built.run(*arguments)
    change_library(built, tmp_path / "calibration", monkeypatch, "data/learned.json")
    assert {learned, last} & built.planned(*arguments) == {learned}
    change_library(built, tmp_path / "neighbours", monkeypatch, "data/lcdb_curves.parquet")
    assert "results/studies/own/reference.parquet" in built.planned(*arguments)


def test_a_job_can_be_rerun_by_hand(built):
    plan = built.run("results/fig6_3.csv", "--forcerun", "table", "--dry-run", "--printshellcmds")
    (command,), table = re.findall(r"Shell command: (.*)", plan), built.folder / "results/fig6_3.csv"
    before = table.read_bytes()
    table.unlink()
    subprocess.run(["bash", "-c", command], cwd=built.folder, check=True)
    assert table.read_bytes() == before


@pytest.mark.slow
def test_sharding_and_cores_do_not_change_a_byte(built):
    """Last in this file, since it changes the project's results."""
    whole = (built.folder / "results/fig6_3.csv").read_bytes()
    built.run("results/fig6_3.csv", "--forcerun", "extrapolate", cores=1)
    assert (built.folder / "results/fig6_3.csv").read_bytes() == whole

    subset = ["results/fig6_3.csv", "--config", "learners=SVCs,rFor", "datasets=346"]
    built.run(*subset)
    coarse = (built.folder / "results/fig6_3.csv").read_bytes()
    built.run(*subset, "shard_by=learner,dataset,segment")
    assert len(list(built.folder.glob("results/studies/thesis/extrapolations/*/*/346/*.parquet"))) == 3 * 2 * 2
    assert (built.folder / "results/fig6_3.csv").read_bytes() == coarse != whole
