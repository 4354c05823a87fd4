"""The methods by name. Light to import: a method's code is loaded only when it is built."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from curvecast.exceptions import CurvecastError, unknown
from curvecast.methods.models import MODEL_NAMES
from curvecast.methods.options import LearnedOptions, MdsOptions, ParametricOptions

if TYPE_CHECKING:
    from curvecast.methods.contract import Method

# These kinds are folders, whose `method.forecast` takes its options as one object. Any other is a file.
OPTIONS: dict[str, type] = {"mds": MdsOptions, "parametric": ParametricOptions, "learned": LearnedOptions}
BUILT_IN_KINDS = ("last", *OPTIONS)
NO_METHODS = ("contract", "models", "options", "shared", "table")


@dataclass(frozen=True)
class Spec:
    """A kind of method, which is a name in this folder, and the options that differ from its defaults."""

    kind: str
    options: dict[str, Any] = field(default_factory=dict)

    def but(self, **options: object) -> Spec:
        return Spec(self.kind, self.options | options)

    @property
    def all_options(self) -> dict[str, Any]:
        return asdict(OPTIONS[self.kind](**self.options)) if self.kind in OPTIONS else self.options

    def build(self) -> Method:
        if self.kind in OPTIONS:
            module = import_module(f"curvecast.methods.{self.kind}.method")
            return partial(module.forecast, options=OPTIONS[self.kind](**self.options))
        module = import_module(f"curvecast.methods.{self.kind}")
        if not hasattr(module, "forecast"):
            raise CurvecastError(f"{module.__file__} is no method: it does not define `forecast`.")
        return partial(module.forecast, **self.options)


DEFAULT_METHOD = "learned"
METHODS = {
    "learned": Spec("learned", {"adapts": True}),
    "last": Spec("last"),
    "mds": Spec("mds", {"interpolate": True}),
    "mmf": Spec(
        "parametric", {"model": "mmf4", "optimiser": "adam", "start": "fixed", "objective": "plain", "raw_sizes": True}
    ),
    **{model: Spec("parametric", {"model": model}) for model in MODEL_NAMES},
}


def added_kinds() -> list[str]:
    """The files that have been added to this folder."""
    names = (module.name for module in iter_modules([str(Path(__file__).parent)]))
    return [name for name in names if name not in (*BUILT_IN_KINDS, *NO_METHODS) and not name.startswith("_")]


def all_methods() -> dict[str, Spec]:
    return {kind: Spec(kind) for kind in added_kinds()} | METHODS


def method_named(name: str) -> Spec:
    """In any letter case."""
    methods = {known.lower(): spec for known, spec in all_methods().items()}
    if name.lower() not in methods:
        raise unknown("method", name, methods)
    return methods[name.lower()]
