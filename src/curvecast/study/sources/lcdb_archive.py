"""The LCDB 1.0 archive: fetching it, checking it, and reading its tables without unpacking it."""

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

from curvecast._helpers.files import PathLike, atomic
from curvecast.exceptions import CurvecastError

REQUIREMENT = "lcdb==0.1.0"
ARCHIVE = "lcdb-0.1.0.tar.gz"
SHA256 = "450ea69b249866298653f718d66a825e3d19a4024dd4ff140b89f2e04d4777ae"


def fetch(destination: PathLike) -> None:
    """Through pip, so that the user's mirror and proxy apply. pip checks the hash before it runs any set-up code."""
    with tempfile.TemporaryDirectory() as folder:
        wanted = Path(folder, "requirements.txt")
        # The data are in the source archive, even for a user whose pip takes only wheels.
        wanted.write_text(f"--no-binary=lcdb\n{REQUIREMENT} --hash=sha256:{SHA256}\n")
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--retries=2", "-r", wanted, "-d", folder]
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        print(result.stdout, result.stderr)
        if result.returncode:
            damaged = "DO NOT MATCH THE HASHES" in result.stderr
            cause = "the download is corrupt (wrong sha256)" if damaged else "pip could not get it; is there a network?"
            raise CurvecastError(
                f"Cannot fetch {REQUIREMENT}: {cause}. Try again, or copy {ARCHIVE} from another machine "
                "and give its path as the setting lcdb.archive."
            )
        with atomic(destination) as scratch:
            shutil.move(Path(folder, ARCHIVE), scratch)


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
