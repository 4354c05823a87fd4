"""What a result was made from."""

import platform
from collections.abc import Iterable
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from curvecast._helpers.files import write_text
from curvecast.study.drawing.pages import tables_page

LIBRARIES = ("numpy", "pandas", "pyarrow", "numba", "sympy", "scipy", "scikit-learn", "onnxruntime", "matplotlib")


def write_page(settings: dict[str, Any], versions: dict[str, str], inputs: list[Path], page: Path) -> None:
    write_text(tables_page(provenance(settings, versions, inputs), "What these results were made from"), page)


def provenance(settings: dict[str, Any], versions: dict[str, str], inputs: Iterable[Path]) -> dict[str, pd.DataFrame]:
    flat = pd.json_normalize(settings).iloc[0].map(str)
    versions = {"Python": platform.python_version(), **versions, **{name: version(name) for name in LIBRARIES}}
    return {
        "Inputs": pd.DataFrame([(path.name, _sha256(path)) for path in inputs], columns=["File", "sha256"]),
        "Settings": pd.DataFrame(sorted(flat.items()), columns=["Setting", "Value"]),
        "Versions": pd.DataFrame(versions.items(), columns=["Program", "Version"]),
    }


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
