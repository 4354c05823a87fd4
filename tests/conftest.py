import os
import sys

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers
from throwaway import ROOT, Project

os.environ["CURVECAST_CACHE"] = str(ROOT / ".pytest_cache" / "kernels")  # before any kernel is imported

from curvecast import cli
from curvecast.curves import Curves
from curvecast.methods.mds.reference import shipped_reference
from curvecast.study.sources.lcdb_archive import ARCHIVE, fetch
from curvecast.study.terms import anchors_up_to

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=20, database=None)
settings.load_profile("seeded")
# Or examples would also be drawn from the constants of whichever modules earlier tests have imported.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(scope="session")
def archive():
    """The real LCDB, fetched once into resources/."""
    path = ROOT / "resources" / ARCHIVE
    if not path.exists():
        fetch(path)
    return path


@pytest.fixture
def project(tmp_path, archive):
    return Project(tmp_path, archive)


@pytest.fixture(scope="session")
def lcdb():
    """The thesis's curves, from the table that ships in the package."""
    table = shipped_reference().to_table()
    return Curves.from_table(table[table["size"].isin(anchors_up_to(4096))])


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["curvecast", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        output = capsys.readouterr()
        assert ending.value.code == status, output.err
        return output

    return run
