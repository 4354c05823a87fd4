"""A digest of a script and of the library code and data that it reaches through imports."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parent
# Parsing each file would take longer than the rest of the Snakefile. Ruff forbids the relative form.
IMPORT = re.compile(r"^ *(?:from|import) curvecast\.?([\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)
SHIPPED = re.compile(r'DATA / "([\w.]+)"')


@cache
def _reached_from(file: Path) -> list[Path]:
    if file.suffix != ".py":
        return []
    source = file.read_text(encoding="utf-8")
    found = [PACKAGE / "data" / name for name in SHIPPED.findall(source)]
    for module, names in IMPORT.findall(source):
        folder = PACKAGE.joinpath(*module.split("."))
        found += [folder.with_suffix(".py"), *(folder / f"{name}.py" for name in re.findall(r"\w+", names))]
    return [path for path in found if path.is_file()]


def reached(script: Path, *modules: str) -> set[Path]:
    """`modules` are those that the script loads by name, such as `methods.mds`."""
    waiting = [script, *(PACKAGE.joinpath(*module.split(".")).with_suffix(".py") for module in modules)]
    files = set()
    while waiting:
        if (file := waiting.pop()) not in files:
            files.add(file)
            waiting += _reached_from(file)
    return files


def fingerprint(script: Path, *modules: str) -> str:
    digests = sorted(sha256(file.read_bytes()).digest() for file in reached(script, *modules))
    return sha256(b"".join(digests)).hexdigest()[:16]
