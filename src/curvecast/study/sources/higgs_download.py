"""Fetch HIGGS's rows. What comes from the default address is checked against a known digest."""

import zipfile
from hashlib import file_digest
from pathlib import Path

from curvecast.exceptions import CurvecastError
from curvecast.study.sources.download import download
from curvecast.study.terms import HIGGS_URL

# The file inside UCI's zip, as tensorflow_datasets records it.
MEMBER, BYTES = "HIGGS.csv.gz", 2_816_407_858
SHA256 = "ea302c18164d4e3d916a1e2e83a9a8d07069fa6ebc7771e4c0540d54e593b698"


def fetch(url: str, destination: Path) -> None:
    download(url, destination, check=_check_digest if url == HIGGS_URL else None)


def _check_digest(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(MEMBER) as member:
            right = archive.getinfo(MEMBER).file_size == BYTES and file_digest(member, "sha256").hexdigest() == SHA256  # type: ignore[call-overload]
    except (KeyError, zipfile.BadZipFile):
        right = False
    if not right:
        raise CurvecastError(
            f"What {HIGGS_URL} sent does not hold the known {MEMBER}, and is discarded. "
            "Run again, or give the path of a copy as the setting higgs.source."
        )
