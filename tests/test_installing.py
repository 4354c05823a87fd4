"""The workflow from a wheel, from a git URL, as a module, and in the rules' conda environments."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pandas as pd
import pytest
from throwaway import ROOT

SNAKEFILE = """\
from curvecast.advice.reproduce import WORKFLOW

module curvecast_study:
    snakefile: str(WORKFLOW / "Snakefile")
    config: {{"lcdb": {{"archive": "{archive}"}}, "mds": {{"k": 1}}}}

use rule * from curvecast_study as curvecast_*

rule first_line:
    default_target: True
    input: "results/fig6_3.csv"
    output: "first_line.txt"
    shell: "head -n 1 {{input}} > {{output}}"
"""


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree, as a repository of its own."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("src", "workflow", "envs", "config"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "test"],
    ):
        run("git", *command, cwd=folder)
    return folder


def wheel_of(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


def install(requirement, folder, borrow=False):
    """Into a new environment. With `borrow` it takes its dependencies from this one, which saves a minute."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    if borrow:
        (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder / "bin/python",
        "install",
        "--ignore-installed",
        "--no-compile",
        "-c",
        ROOT / "envs/pins.txt",
        *["--no-deps"] * borrow,
        requirement,
    )
    return folder / "bin"


def not_activated():
    return {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")} | {
        "PATH": os.defpath
    }


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_reproduce_in_an_empty_folder(source, tmp_path, archive, origin):
    if origin == "wheel":
        programs = install(f"{wheel_of(source, tmp_path)}[workflow]", tmp_path / "environment")
    else:
        programs = install(f"curvecast[workflow] @ git+file://{source}", tmp_path / "environment", borrow=True)
    (folder := tmp_path / "empty").mkdir()
    offline = ["--config", f"lcdb={{archive: {archive}}}"] * (origin == "git")
    run(programs / "curvecast", "reproduce", "fig6_3", *offline, cwd=folder, env=not_activated())
    assert (folder / "results/fig6_3.pdf").read_bytes().startswith(b"%PDF")

    example = run(programs / "curvecast", "example")
    for method in ("learned", "mds", "pow3"):
        assert "forest should score" in run(
            programs / "curvecast", "predict", "-", "--at", 9000, "--method", method, input=example, cwd=folder
        )
    assert str(tmp_path) in run(programs / "python", "-c", "import curvecast; print(curvecast.__file__)", cwd=folder)


@pytest.mark.slow
def test_as_a_module(tmp_path, archive):
    (tmp_path / "Snakefile").write_text(SNAKEFILE.format(archive=archive))
    run(sys.executable, "-m", "snakemake", "--cores", 2, cwd=tmp_path)
    assert (tmp_path / "first_line.txt").read_text() == "comparison,metric,segment,target,value\n"
    one_neighbour = pd.read_parquet(tmp_path / "results/studies/thesis/extrapolations/MDS/all/all/all.parquet")
    assert (one_neighbour["prediction"] - one_neighbour["truth"]).abs().mean() > 0.045


@pytest.mark.conda
def test_the_figure_builds_in_the_conda_environments(project, source, tmp_path):
    """From a wheel: its site-packages must not leak into a rule's environment."""
    environment = dict(os.environ)
    if not shutil.which("conda"):
        if not shutil.which("micromamba"):
            pytest.skip("needs conda or micromamba")
        run(
            "micromamba",
            "create",
            "--yes",
            "--prefix",
            tmp_path / "conda",
            "--override-channels",
            "--channel",
            "conda-forge",
            "conda",
        )
        environment["PATH"] = f"{tmp_path}/conda/condabin:{environment['PATH']}"
    programs = install(wheel_of(source, tmp_path), tmp_path / "environment", borrow=True)
    run(
        programs / "curvecast",
        "reproduce",
        "fig6_3",
        "--software-deployment-method",
        "conda",
        cwd=project.folder,
        env=environment,
    )
    assert len(list(project.folder.glob(".snakemake/conda/*/bin/python"))) == 1
    in_conda = project.table("fig6_3.csv")
    project.run("results/fig6_3.csv", "--forcerun", "extrapolate", "--rerun-triggers", "mtime")
    pd.testing.assert_frame_equal(in_conda, project.table("fig6_3.csv"), atol=0.005)
    assert "pytorch" in run(
        "conda",
        "env",
        "create",
        "--dry-run",
        "--prefix",
        tmp_path / "training",
        "--file",
        ROOT / "envs/training.yaml",
        env=environment,
    )
