"""The LCDB 1.0 archive: fetching it, checking it, and reading its tables without unpacking it."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest
from pathlib import Path
from typing import IO

from curvecast._helpers.files import PathLike, atomic, write_text
from curvecast.exceptions import CurvecastError

REQUIREMENT = "lcdb==0.1.0"
ARCHIVE = "lcdb-0.1.0.tar.gz"
SHA256 = "450ea69b249866298653f718d66a825e3d19a4024dd4ff140b89f2e04d4777ae"

# pip asks a source archive's build backend for its name and version, even to download it. This stands in for
# setuptools and answers from the archive's PKG-INFO, so that its setup.py, which setuptools may reject, never runs.
BACKEND = """
import os, shutil

class __legacy__:
    def prepare_metadata_for_build_wheel(folder, config_settings=None):
        os.mkdir(os.path.join(folder, "lcdb.dist-info"))
        shutil.copy("PKG-INFO", os.path.join(folder, "lcdb.dist-info", "METADATA"))
        return "lcdb.dist-info"
"""


def fetch(destination: PathLike) -> None:
    """Through pip, so that the user's mirror, proxy and credentials apply."""
    with tempfile.TemporaryDirectory() as folder:
        write_text("", Path(folder, "setuptools", "__init__.py"))
        write_text(BACKEND, Path(folder, "setuptools", "build_meta.py"))
        wanted = Path(folder, "requirements.txt")
        # The data are in the source archive, even for a user whose pip takes only wheels.
        wanted.write_text(f"--no-binary=lcdb\n{REQUIREMENT} --hash=sha256:{SHA256}\n")
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-build-isolation", "--use-pep517"]
        command += ["--retries=2", "--requirement", str(wanted), "--dest", folder]
        result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": folder})
        print(result.stdout, result.stderr)
        if result.returncode:
            raise CurvecastError(
                f"Cannot fetch {REQUIREMENT}: {_cause(result.stderr)}. Try again, or copy {ARCHIVE} from another "
                "machine and give its path as the setting lcdb.archive."
            )
        with atomic(destination) as scratch:
            shutil.move(Path(folder, ARCHIVE), scratch)


def _cause(complaint: str) -> str:
    if "DO NOT MATCH THE HASHES" in complaint:
        return "the download is corrupt (wrong sha256)"
    if "connection" in complaint.lower():
        return "pip could not reach its index; is there a network?"
    *_, last_line = complaint.strip().split("\n")
    return f"pip said {last_line!r}"


@contextmanager
def open_table(archive: PathLike, metric: str) -> Iterator[IO[bytes]]:
    with Path(archive).open("rb") as file:
        if file_digest(file, "sha256").hexdigest() != SHA256:
            raise CurvecastError(
                f"{archive} is corrupt, or is not LCDB 1.0: its sha256 is wrong. Delete or replace it, and run again."
            )
    with tarfile.open(archive, "r:gz") as members:
        # Looking a member up by name would decompress the whole archive first.
        member = next(member for member in members if member.name.endswith(f"/database-{metric}.csv"))
        table = members.extractfile(member)
        assert table
        yield table
