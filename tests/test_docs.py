"""Every example in the docs runs and prints what the page shows, and every link leads somewhere."""

import re
import shlex

import nbformat
import pytest
from nbclient import NotebookClient
from samples import higgs_like_rows
from throwaway import ROOT

from curvecast._helpers.files import DATA
from tools.examples import commands_in, is_workflow, refreshed, shell
from tools.pages import PAGES

NUMBER = re.compile(r"\d[\d,]*\.?\d*")
ALL_PAGES = [*PAGES, ROOT / "config" / "README.md"]


def each_page(slow=""):
    pages = [
        pytest.param(page, id=str(page.relative_to(ROOT)), marks=[pytest.mark.slow] if page.name == slow else [])
        for page in ALL_PAGES
    ]
    return pytest.mark.parametrize("page", pages)


@each_page(slow="guide.md")
def test_examples_print_what_is_shown(page, tmp_path):
    """Another CPU may round the last digit differently."""
    shown = page.read_text(encoding="utf-8")
    printed = refreshed(shown, tmp_path)
    assert NUMBER.sub("", printed).split() == NUMBER.sub("", shown).split()
    numbers = [[float(number.replace(",", "")) for number in NUMBER.findall(text)] for text in (printed, shown)]
    assert numbers[0] == pytest.approx(numbers[1], rel=0.02)


@each_page()
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.slow
def test_the_notebook_runs_and_shows_its_plot_and_report(tmp_path):
    notebook = nbformat.read(ROOT / "docs/sample_size.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in data for data in shown) and "groups to reach 0.930 in AUC" in shown[-1]["text/html"]


@pytest.mark.slow
@pytest.mark.lengthy
def test_workflow_commands_can_be_planned(project):
    (project.folder / "HIGGS.csv.gz").write_bytes(higgs_like_rows(1))
    (project.folder / "curves.csv").write_bytes((DATA / "example.csv").read_bytes())
    commands = {
        line for page in ALL_PAGES for line in commands_in(page.read_text(encoding="utf-8")) if is_workflow(line)
    }
    # These need a cluster, conda or finished results, and have tests of their own.
    plain = [command for command in commands if not re.search("slurm|conda|--report", command)]
    assert len(plain) > 8
    for command in sorted(plain):
        assert "Job stats" in shell(f"{shlex.join(shlex.split(command))} --dry-run 2>&1", project.folder)


def test_the_architecture_page_matches_the_tree():
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## The workflow")[0]
    named = {name.rstrip("/") for name in re.findall(r"`([\w/]+(?:/|\.py))`", table)} - {"tests"}
    package = ROOT / "src/curvecast"
    parts = [*package.glob("*.py"), *package.glob("*/"), *package.glob("study/*/")]
    assert named == {path.relative_to(package).as_posix() for path in parts if "__" not in path.name} - {"study"}
