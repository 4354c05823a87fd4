import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from samples import higgs_like_rows
from slurm_cluster import cluster, install, wait_for
from throwaway import Project

pytestmark = pytest.mark.slurm
PROFILE = ["--profile", "workflow/profiles/slurm", "--default-resources", "slurm_account=test", "slurm_partition=test"]
IMPATIENT = ["--slurm-init-seconds-before-status-checks=1", "--seconds-between-status-checks=1"]


@pytest.fixture(scope="module")
def slurm():
    install()
    with tempfile.TemporaryDirectory(prefix="slurm-") as folder, cluster(Path(folder)) as environment:
        yield environment


@pytest.fixture
def projects(tmp_path, archive, slurm):
    """One to run locally, and one to run on the cluster."""
    local, remote = (Project(tmp_path / name, archive) for name in ("local", "remote"))
    remote.environment = slurm
    return local, remote


def jobs(environment, states):
    command = ["squeue", "--noheader", f"--states={states}", "--format=%i %k"]
    return subprocess.check_output(command, env=environment, text=True).splitlines()


def test_figures_survive_a_cancelled_job_and_match_a_local_run(projects, slurm, tmp_path):
    local, remote = projects
    (tmp_path / "rows.csv.gz").write_bytes(gzip.compress(higgs_like_rows(600)))
    higgs = f"higgs={{source: '{tmp_path}/rows.csv.gz', max_anchor: 64, outer_seeds: 2, inner_seeds: 1}}"
    arguments = ["results/fig6_3.pdf", "results/fig7_1_rebuilt.pdf", "--config", higgs]
    with (tmp_path / "log").open("w") as log:
        run = subprocess.Popen(
            remote.command(*arguments, *PROFILE, *IMPATIENT, cores=4),
            cwd=remote.folder,
            env=slurm,
            stdout=log,
            stderr=log,
        )
        try:
            (victim, *_) = wait_for(lambda: [job for job in jobs(slurm, "RUNNING") if "fit_batch" in job], "a fit", 240)
            subprocess.run(["scancel", victim.split()[0]], env=slurm, check=True)
            assert run.wait(600) == 0, (tmp_path / "log").read_text()[-4000:]
        finally:
            run.kill()
    assert jobs(slurm, "CANCELLED") == [victim]
    assert not any("fetch" in job for job in jobs(slurm, "all"))

    local.run(*arguments)
    for name in ("fig6_3.csv", "fig7_1_rebuilt.csv"):
        assert (remote.folder / "results" / name).read_bytes() == (local.folder / "results" / name).read_bytes()


@pytest.mark.lengthy
def test_the_finest_grain_runs_in_groups(projects, slurm):
    local, remote = projects
    arguments = ["results/fig6_3.csv", "--config", "learners=SVCs,rFor", "datasets=61"]
    before = len(jobs(slurm, "all"))
    remote.run(*arguments, "shard_by=learner,dataset,segment", *PROFILE, *IMPATIENT, cores=4)
    shards = list(remote.folder.glob("results/studies/thesis/extrapolations/*/*/61/*.parquet"))
    assert len(shards) > len(jobs(slurm, "all")) - before

    local.run(*arguments)
    assert (remote.folder / "results/fig6_3.csv").read_bytes() == (local.folder / "results/fig6_3.csv").read_bytes()


def test_a_failed_job_names_its_cause(tmp_path, archive, slurm):
    remote = Project(tmp_path / "with spaces and àccents", archive)
    remote.environment = slurm
    (remote.folder / "copy.tar.gz").write_bytes(b"not the archive")
    arguments = ["results/lcdb/accuracy/means.parquet", "--config", "lcdb={archive: copy.tar.gz}", "--retries=0"]
    assert "copy.tar.gz is corrupt" in remote.message(*arguments, *PROFILE, *IMPATIENT)


def test_a_python_that_the_job_scripts_cannot_name(projects, tmp_path, monkeypatch):
    _, remote = projects
    (tmp_path / "my environment").symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "my environment/bin/python"))
    assert "the path has a space" in remote.message("results/fig6_3.pdf", *PROFILE, *IMPATIENT)
    assert not list(remote.folder.glob(".snakemake/locks/*"))
