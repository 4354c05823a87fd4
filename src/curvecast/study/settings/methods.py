"""An entry of the setting `methods`: a kind of method, and its options."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, StrictBool, Tag, field_validator

from curvecast.methods.options import LearnedOptions, MdsOptions, ParametricOptions
from curvecast.methods.table import BUILT_IN_KINDS, added_kinds


@dataclass(frozen=True, kw_only=True)
class LastEntry:
    kind: Literal["last"]


@dataclass(frozen=True, kw_only=True)
class MdsEntry(MdsOptions):
    kind: Literal["mds"]


@dataclass(frozen=True, kw_only=True)
class ParametricEntry(ParametricOptions):
    kind: Literal["parametric"]


@dataclass(frozen=True, kw_only=True)
class LearnedEntry(LearnedOptions):
    kind: Literal["learned"]


# `--config` passes numbers as text.
Option = Annotated[StrictBool | int | float | bool | Any, Field(union_mode="left_to_right")]


class AddedEntry(BaseModel):
    """A method that has been added as a file. Its other keys go to its `forecast`."""

    model_config = ConfigDict(extra="allow", frozen=True, defer_build=True)
    __pydantic_extra__: dict[str, Option]
    kind: str

    @field_validator("kind")
    @classmethod
    def _has_a_file(cls, kind: str) -> str:
        if kind not in added_kinds():
            raise ValueError(f"the kinds are {', '.join([*BUILT_IN_KINDS, *added_kinds()])}")
        return kind


def _tag(entry: Any) -> str:
    kind = entry.get("kind") if isinstance(entry, dict) else getattr(entry, "kind", None)
    return kind if kind in BUILT_IN_KINDS else "added"


MethodEntry = Annotated[
    Annotated[LastEntry, Tag("last")]
    | Annotated[MdsEntry, Tag("mds")]
    | Annotated[ParametricEntry, Tag("parametric")]
    | Annotated[LearnedEntry, Tag("learned")]
    | Annotated[AddedEntry, Tag("added")],
    Discriminator(_tag),
]
