"""A large download that survives cut connections."""

import time
from collections.abc import Callable
from pathlib import Path
from zipfile import is_zipfile

import requests

from curvecast._helpers.files import PathLike
from curvecast.exceptions import CurvecastError

ATTEMPTS = 4  # in a row that bring nothing new
CHUNK = 2**16


def download(url: str, destination: PathLike, check: Callable[[Path], None] | None = None, pause: float = 1.0) -> None:
    """What has arrived is kept beside the destination, and a later call goes on from it.

    `check` raises if the whole file is not the one expected; it is then discarded.
    """
    partial, validator = Path(f"{destination}.partial"), Path(f"{destination}.validator")
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.touch()
    furthest, fruitless = partial.stat().st_size, 0
    while True:
        try:
            _fetch_rest(url, partial, validator)
            # Where a server sends no length, a cut looks like the end. A zip file shows it: its index comes last.
            if Path(destination).suffix.lower() == ".zip" and not is_zipfile(partial):
                raise requests.ConnectionError
        except requests.RequestException as error:
            fruitless = 0 if partial.stat().st_size > furthest else fruitless + 1
            furthest = max(furthest, partial.stat().st_size)
            if fruitless == ATTEMPTS:
                raise CurvecastError(
                    f"Cannot download {url} ({type(error).__name__} after {furthest:,} bytes). "
                    "Check the network and run again, or give the path of a copy."
                ) from None
            time.sleep(pause * fruitless)
        else:
            break
    validator.unlink()
    try:
        if check:
            check(partial)
    except CurvecastError:
        partial.unlink()
        raise
    partial.replace(destination)


def _fetch_rest(url: str, partial: Path, validator: Path) -> None:
    headers, have = {"Accept-Encoding": "identity"}, partial.stat().st_size
    # Without a validator the file might have changed in between, and the two parts would not belong together.
    if have and validator.exists() and validator.read_text():
        headers |= {"Range": f"bytes={have}-", "If-Range": validator.read_text()}
    with requests.get(url, headers=headers, stream=True, timeout=60) as response:
        if response.status_code == 416:
            validator.unlink()
        if response.status_code in (416, 429) or response.status_code >= 500:
            response.raise_for_status()
        if not response.ok or "html" in response.headers.get("Content-Type", ""):
            raise CurvecastError(
                f"{url} gave an error page (status {response.status_code}), not data. Check the address."
            )
        with partial.open("ab" if response.status_code == 206 else "wb") as file:
            validator.write_text(response.headers.get("ETag") or response.headers.get("Last-Modified", ""))
            for chunk in response.iter_content(CHUNK):
                file.write(chunk)
