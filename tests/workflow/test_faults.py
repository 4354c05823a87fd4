"""Whatever goes wrong ends in the right result or one clear message, never in a partial file that looks whole."""

import os
import random
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from samples import higgs_like_rows
from slurm_cluster import wait_for
from throwaway import ROOT, Project

from curvecast.study.sources.lcdb_archive import ARCHIVE

TABLE = "results/fig6_3.csv"
slow = pytest.mark.slow


def test_a_misspelt_setting(project):
    assert "Did you mean 'mds.weights'" in project.message(TABLE, "--config", "mds={wieghts: uniform}")


def test_a_corrupt_archive(project, archive):
    (project.folder / "copy.tar.gz").write_bytes(archive.read_bytes()[: 10**6])
    message = project.message("results/lcdb/accuracy/means.parquet", "--config", "lcdb={archive: copy.tar.gz}")
    assert "copy.tar.gz is corrupt" in message


@slow
def test_no_network(project):
    (project.folder / "resources" / ARCHIVE).unlink()
    with socket.socket() as closed:  # bound and not listening, so that pip's connection is refused
        closed.bind(("127.0.0.1", 0))
        project.environment |= {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"http://127.0.0.1:{closed.getsockname()[1]}/simple",
            "PIP_EXTRA_INDEX_URL": "",
            "PIP_FIND_LINKS": "",
        }
        assert "is there a network?" in project.message(f"resources/{ARCHIVE}")
    assert not list(project.folder.glob("resources/*"))


@slow
def test_a_corrupt_download(project, tmp_path_factory):
    (project.folder / "resources" / ARCHIVE).unlink()
    mirror = tmp_path_factory.mktemp("mirror")
    (mirror / ARCHIVE).write_bytes(b"not the archive")
    project.environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(mirror)}
    assert "the download is corrupt" in project.message(f"resources/{ARCHIVE}")
    assert not list(project.folder.glob("resources/*"))


@slow
def test_the_archive_is_fetched_with_no_setuptools_on_offer(project, archive, tmp_path_factory):
    (project.folder / "resources" / ARCHIVE).unlink()
    mirror = tmp_path_factory.mktemp("mirror")
    project.environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(mirror)}
    assert "No matching distribution" in project.message(f"resources/{ARCHIVE}")
    shutil.copy(archive, mirror)
    project.run(f"resources/{ARCHIVE}")
    assert (project.folder / "resources" / ARCHIVE).read_bytes() == archive.read_bytes()


@pytest.fixture(scope="module")
def right(tmp_path_factory, archive):
    project = Project(tmp_path_factory.mktemp("right"), archive)
    project.run(TABLE)
    return (project.folder / TABLE).read_bytes()


def start(project, *arguments):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(project.command(*arguments), cwd=project.folder, start_new_session=True, **quiet)


@slow
@pytest.mark.lengthy
def test_an_unknown_learner_and_then_changed_settings(project, right):
    assert "Did you mean 'rFor'" in project.message(TABLE, "--config", "learners=rfor,SVCs")
    project.run(TABLE, "--config", "curves={score: valid}")
    assert (project.folder / TABLE).read_bytes() != right
    project.run(TABLE)
    assert (project.folder / TABLE).read_bytes() == right


@slow
def test_killed_at_random_moments(project, right):
    moments = random.Random(0)
    for stage in ("lcdb/accuracy.log", "studies/thesis/extrapolations/MDS/all/all/all.log", "fig6_3.table.log"):
        run = start(project, TABLE)
        wait_for((project.folder / "results/logs" / stage).exists, stage, 120)
        time.sleep(moments.uniform(0, 1.2))
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
        run.wait()
        assert not (project.folder / TABLE).exists() or (project.folder / TABLE).read_bytes() == right
        project.run("--unlock")
    project.run(TABLE)
    assert (project.folder / TABLE).read_bytes() == right


@slow
def test_two_runs_in_one_folder_and_a_truncated_intermediate(project, right):
    first = start(project, TABLE)
    wait_for((project.folder / "results/logs/compile.log").exists, "the first run")
    assert "Directory cannot be locked" in project.run(TABLE, fails=True)
    assert first.wait() == 0 and (project.folder / TABLE).read_bytes() == right

    picks = "results/studies/thesis/picks/MDS/all/all/all.parquet"
    os.truncate(project.folder / picks, 5000)
    assert f"{picks} is damaged" in project.message(TABLE, "--forcerun", "table")
    assert not (project.folder / TABLE).exists()
    (project.folder / picks).unlink()
    project.run(TABLE)
    assert (project.folder / TABLE).read_bytes() == right


@slow
def test_a_truncated_table_is_not_drawn(project):
    project.run(TABLE)
    os.truncate(project.folder / "results/tables/fig6_3.parquet", 5000)
    assert "tables/fig6_3.parquet is damaged" in project.message("results/fig6_3.pdf")


@slow
def test_truncated_rows_and_samples(project):
    (project.folder / "rows.csv").write_bytes(higgs_like_rows(300))
    arguments = ["--config", "higgs={source: rows.csv, max_anchor: 32, outer_seeds: 1}", "learners=KNei,dTre"]
    arguments.insert(0, "results/measured/higgs/batches/0.parquet")
    project.run(*arguments)
    for name in ("sample.joblib", "rows.parquet"):
        path = project.folder / "results/measured/higgs" / name
        os.truncate(path, path.stat().st_size // 2)
        assert f"{name} is damaged" in project.message(*arguments)


@slow
def test_a_truncated_kernel_cache_mends_itself(tmp_path):
    program = "import curvecast; print(curvecast.predict([9, 20, 40], [.5, .6, .65], at=99, method='mmf').to_csv())"
    environment = os.environ | {"CURVECAST_CACHE": str(tmp_path)}
    whole = subprocess.check_output([sys.executable, "-c", program], env=environment)
    for pattern in ("*.py", "*.nbc", "*.nbi"):
        paths = list(tmp_path.rglob(pattern))
        assert paths
        for path in paths:
            path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:-6]))
        assert subprocess.check_output([sys.executable, "-c", program], env=environment) == whole


@slow
def test_an_older_file_in_the_place_of_an_input(project):
    curves, built = project.folder / "mine.csv", "results/studies/own/curves.parquet"
    for score in (0.6, 0.7):
        curves.write_text(f"model,n,accuracy\na,100,0.5\na,200,{score}\n")
        os.utime(curves, (1e9 - 100 * score,) * 2)
        project.run(built, "--config", "own={curves: mine.csv}")
        assert project.table("studies/own/curves.parquet")["score"].tolist() == [0.5, score]


def in_own_mounts(script, **options):
    """Root may write anywhere, so a full or read-only disk has to be a real mount, in a namespace of its own."""
    unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("needs mount namespaces")
    return subprocess.run([*unshare, "bash", "-ec", script], capture_output=True, text=True, **options)


@slow
def test_a_full_disk(project, right):
    build = shlex.join(project.command(TABLE))
    script = f"""
        mkdir results; mount -t tmpfs -o size=8m tmpfs results
        if {build} > failed.log 2>&1 || test -e {TABLE}; then exit 1; fi
        mount -o remount,size=200m results; {build}; cp {TABLE} table.csv"""
    result = in_own_mounts(script, cwd=project.folder)
    assert result.returncode == 0, result.stderr[-3000:]
    assert "No space left on device" in (project.folder / "failed.log").read_text()
    assert (project.folder / "table.csv").read_bytes() == right


@slow
def test_a_read_only_install_and_home(tmp_path, archive, right):
    (tmp_path / "home").mkdir()
    command = shlex.join([sys.executable, "-c", "from curvecast.cli import main; main()"])
    script = f"""
        for folder in "{ROOT}" "{sys.prefix}" "{tmp_path}/home"; do
            mount --bind "$folder" "$folder"; mount -o remount,ro,bind "$folder"
        done
        {command} example | {command} predict - --at 9000 --method pow3 --plot plot.png
        {command} reproduce {TABLE} --config 'lcdb={{archive: {archive}}}'"""
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home")}
    result = in_own_mounts(script, cwd=tmp_path, env=environment)
    assert result.returncode == 0, result.stderr[-3000:]
    assert "forest should score" in result.stdout and (tmp_path / TABLE).read_bytes() == right


@slow
@pytest.mark.lengthy
def test_shards_follow_a_changed_subset(project, right):
    for subset in ("datasets=61,346", "datasets=55,346"):
        project.run(TABLE, "--config", subset, "shard_by=dataset")
    sharded = (project.folder / TABLE).read_bytes()
    project.run(TABLE, "--config", subset)
    assert (project.folder / TABLE).read_bytes() == sharded
    project.run(TABLE, "--config", "shard_by=segment")
    assert (project.folder / TABLE).read_bytes() == right
