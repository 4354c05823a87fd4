"""What `import curvecast` offers, and what it needs."""

import ast
import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest
from sklearn.datasets import load_iris
from throwaway import ROOT

import curvecast
from tools.environments import requirements

NAMES = [name for name in curvecast.__all__ if not name.startswith("Curvecast")]


@pytest.mark.parametrize("name", NAMES)
def test_each_parameter_has_a_type_and_is_documented(name):
    item = getattr(curvecast, name)
    documented = re.findall(r"\w+", " ".join(re.findall(r"^(\S[^:\n]*)", inspect.getdoc(item), re.MULTILINE)))
    for parameter in inspect.signature(item).parameters.values():
        assert parameter.kind != parameter.VAR_KEYWORD and parameter.name in documented
        assert parameter.annotation not in (parameter.empty, "Any") and str(parameter.annotation) != "typing.Any"
    assert ("Returns" in documented) == inspect.isfunction(item)


@pytest.mark.parametrize("name", NAMES)
def test_the_docstrings_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(getattr(curvecast, name)), {}, name, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted > 1 and not result.failed


def imported_packages(files):
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    tops = {module.split(".")[0] for module in modules} - {"curvecast", *sys.stdlib_module_names}
    distributions = packages_distributions()
    return {distributions.get(top, [top])[0].lower().replace("_", "-") for top in tops}


def test_every_imported_package_is_declared():
    everything, study = (set((ROOT / "src/curvecast" / part).rglob("*.py")) for part in ("", "study"))
    torch_engine = {ROOT / "src/curvecast/methods/parametric/autograd.py"}
    for files, extras in ((everything - study - torch_engine, []), (everything, ["workflow", "train"])):
        assert imported_packages(files) <= {re.split("[<>=]", line)[0] for line in requirements(*extras)}


@pytest.mark.slow
def test_every_command_but_reproduce_works_without_the_study(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("study"))
    load_iris(as_frame=True).frame.to_csv(tmp_path / "iris.csv", index=False)

    def run(line):
        command = [sys.executable, "-c", "from curvecast.cli import main; main()", *line.split()]
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    (tmp_path / "curves.csv").write_text(run("example").stdout)
    for line, answer in {
        "predict curves.csv --at 9000 --plot plot.png": "forest should score",
        "needed curves.csv --goal 0.9": "forest should reach",
        "report curves.csv --cost 0.25 --worth 500": "Choose forest",
        "compare curves.csv --at 9000": "forest has the best forecast",
        "backtest curves.csv": "came closest",
        "measure iris.csv --label target --learner KNei": "Wrote",
        "race iris.csv --label target --learner KNei --learner Bern": "KNei wins",
    }.items():
        assert answer in run(line).stdout
    assert "lacks its folder study/" in run("reproduce fig6_3").stderr
