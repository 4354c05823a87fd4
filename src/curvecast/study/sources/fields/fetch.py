"""A source's files, from their repository at a pinned commit or from a mirror, each checked by its sha256."""

import shutil
from pathlib import Path

import pooch
import requests

from curvecast.exceptions import CurvecastError

GITHUB = "https://raw.githubusercontent.com"


def pins_of(source: str) -> dict[str, str]:
    """Each file's OWNER/REPOSITORY/COMMIT/PATH, and its sha256."""
    lines = (Path(__file__).parent / "pins" / f"{source}.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split() for line in lines)


def fetch(pins: dict[str, str], mirror: str | None, cache: Path) -> list[Path]:
    """Files that have arrived stay in the cache, so that a second try fetches only the rest."""
    origin = (mirror or GITHUB).rstrip("/")
    store = pooch.create(cache, f"{origin}/", registry=pins, retry_if_failed=2 if "://" in origin else 0)
    pooch.get_logger().setLevel("WARNING")
    files = []
    for name in pins:
        try:
            files.append(Path(store.fetch(name, downloader=None if "://" in origin else _copy)))
        except (requests.RequestException, FileNotFoundError) as error:
            raise CurvecastError(
                f"Cannot fetch {origin}/{name} ({type(error).__name__}). Check the network, or name a folder or an "
                "address with copies in the setting fields.mirror."
            ) from None
        except ValueError:
            raise CurvecastError(f"{origin}/{name} is not the file that is pinned: its sha256 is wrong.") from None
    return files


def _copy(origin: str, destination: str, store: pooch.Pooch) -> None:
    shutil.copyfile(origin, destination)
