"""A key for stored fits that changes whenever the user's code does. A pickle holds only a function's name."""

import hashlib
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from joblib.hashing import NumpyHasher

LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[1]))


class Fingerprint(NamedTuple):
    key: str
    is_installed: bool  # none of it is the user's own code, which may be edited while a worker lives


def fingerprint(value: object, files: Iterable[Path] = ()) -> Fingerprint:
    hasher = _CodeHasher()
    return Fingerprint(hasher.hash((value, list(map(_contents, files)))), not hasher.seen)


class _CodeHasher(NumpyHasher):
    """The user's functions and classes count by their code and by all that it refers to; libraries', by version."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: set[int] = set()

    def save(self, value: Any) -> None:
        if isinstance(value, FunctionType | type | ModuleType):
            value = self._described(value)
        elif isinstance(value, CodeType):
            value = value.co_code, value.co_consts, value.co_names
        elif isinstance(value, property | staticmethod | classmethod):
            value = value.fget if isinstance(value, property) else value.__func__
        try:
            super().save(value)
        except TypeError:  # a lock or an open file, say
            super().save(type(value).__name__)

    def _described(self, value: Any) -> object:
        is_module = isinstance(value, ModuleType)
        module = value if is_module else sys.modules.get(value.__module__)
        name = value.__name__ if is_module else f"{value.__module__}.{value.__qualname__}"
        if _is_a_library(module):
            version = getattr(sys.modules.get(name.partition(".")[0]), "__version__", "")
            return name, str(version), vars(value).get("__wrapped__") if isinstance(value, FunctionType) else None
        if id(value) in self.seen:
            return name
        self.seen.add(id(value))
        if is_module:
            return name, _contents(Path(value.__file__))
        if isinstance(value, type):
            members = {key: item for key, item in vars(value).items() if callable(item) or not key.startswith("_")}
            return name, value.__bases__, members
        return name, value.__code__, value.__defaults__, value.__kwdefaults__, *_referred_to(value)


def _is_a_library(module: ModuleType | None) -> bool:
    if module is None or module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None)
    return file is None or file.startswith(LIBRARIES) or "-packages" in file


def _referred_to(function: FunctionType) -> tuple[object, ...]:
    """Its closure, the globals that it names, and modules beside its file that it may import."""
    names = sorted(_names_in(function.__code__))
    beside = [Path(function.__code__.co_filename).parent / f"{name}.py" for name in names]
    return (
        [cell.cell_contents for cell in function.__closure__ or ()],
        {name: function.__globals__[name] for name in names if name in function.__globals__},
        [_contents(path) for path in beside if path.is_file()],
    )


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _contents(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()
