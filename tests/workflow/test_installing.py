"""The workflow from a wheel, from a git URL, as a module, and in the rules' conda environments."""

import os
import shutil
import subprocess
import sys
import sysconfig
from zipfile import ZipFile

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
# What snakedeploy writes.
DEPLOYED = """\
configfile: "config/config.yaml"

module curvecast:
    snakefile: github("owner/curvecast", path="workflow/Snakefile", branch="main")
    config: config

use rule * from curvecast
"""


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree, as a repository of its own."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("src", "workflow", "envs", "config", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "Snakefile"):
        shutil.copy(ROOT / name, folder)
    for command in (
        ["init", "--initial-branch=main"],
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
        *(["--no-deps"] if borrow else []),
        requirement,
    )
    return folder / "bin"


def not_activated():
    return {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")} | {
        "PATH": os.defpath
    }


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=pytest.mark.lengthy)])
def test_reproduce_in_an_empty_folder(source, tmp_path, archive, origin):
    if origin == "wheel":
        programs = install(f"{wheel_of(source, tmp_path)}[workflow]", tmp_path / "environment")
    else:
        programs = install(f"curvecast[workflow] @ git+file://{source}", tmp_path / "environment", borrow=True)
    (folder := tmp_path / "empty").mkdir()
    offline = ["--config", f"lcdb={{archive: {archive}}}"] if origin == "git" else []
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


@pytest.fixture(scope="module")
def with_conda(tmp_path_factory):
    """The variables under which conda is found, and curvecast is not."""
    environment = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    environment["SNAKEMAKE_CONDA_PREFIX"] = str(tmp_path_factory.mktemp("environments"))
    if not shutil.which("conda"):
        if not shutil.which("micromamba"):
            pytest.skip("needs conda or micromamba")
        prefix = tmp_path_factory.mktemp("conda") / "conda"
        run("micromamba", "create", "--yes", "--prefix", prefix, "--override-channels", "-c", "conda-forge", "conda")
        environment["PATH"] = f"{prefix}/condabin:{environment['PATH']}"
    return environment


@pytest.fixture(scope="module")
def snakemake_alone(tmp_path_factory):
    programs = install("snakemake[reports]", tmp_path_factory.mktemp("snakemake") / "environment")
    assert subprocess.run([programs / "python", "-c", "import numpy"], capture_output=True).returncode
    return programs / "snakemake"


@pytest.mark.conda
def test_a_clone_needs_only_snakemake_and_conda(source, snakemake_alone, with_conda, project, tmp_path):
    run("git", "clone", source, clone := tmp_path / "clone")
    run(snakemake_alone, "--dry-run", "everything", cwd=clone, env=with_conda)
    run(snakemake_alone, "--cores", 32, "results/fig6_3.pdf", "--sdm", "conda", cwd=clone, env=with_conda)
    project.run("results/fig6_3.csv")
    pd.testing.assert_frame_equal(pd.read_csv(clone / "results/fig6_3.csv"), project.table("fig6_3.csv"), atol=0.005)


@pytest.mark.conda
@pytest.mark.lengthy
def test_as_the_catalogue_deploys_it(source, snakemake_alone, with_conda, archive, tmp_path):
    """Git is told to find the hosted repository in the local one."""
    shutil.copytree(source / "config", tmp_path / "config")
    (tmp_path / "Snakefile").write_text(DEPLOYED)
    environment = with_conda | {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.file://{source}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/owner/curvecast",
        "GIT_ALLOW_PROTOCOL": "file",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    arguments = ["results/fig6_3.pdf", "--config", f"lcdb={{archive: {archive}}}"]
    assert "fig7_1.pdf" in run(snakemake_alone, "--dry-run", cwd=tmp_path, env=environment)
    run(snakemake_alone, *arguments, "--cores", "all", "--sdm", "conda", cwd=tmp_path, env=environment)
    run(snakemake_alone, *arguments, "--report", "report.zip", cwd=tmp_path, env=environment)
    assert any(name.endswith("fig6_3.png") for name in ZipFile(tmp_path / "report.zip").namelist())


@pytest.mark.conda
@pytest.mark.lengthy
def test_a_wheels_site_packages_do_not_leak_into_a_rules_environment(source, with_conda, project, tmp_path):
    programs = install(wheel_of(source, tmp_path), tmp_path / "environment", borrow=True)
    (next(programs.parent.glob("lib/*/site-packages")) / "sympy.py").write_text("raise ImportError('leaked')")
    run(programs / "curvecast", "reproduce", "fig4_1", "--sdm", "conda", cwd=project.folder, env=with_conda)
    assert "MMF fit" in set(project.table("fig4_1.csv")["series"])


@pytest.mark.conda
@pytest.mark.lengthy
def test_the_training_environment_can_be_solved(with_conda, tmp_path):
    options = ["--dry-run", "--prefix", tmp_path / "training", "--file", ROOT / "envs/training.yaml"]
    assert "pytorch" in run("conda", "env", "create", *options, env=with_conda)
