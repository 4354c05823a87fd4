"""What defines a method. Each `kind` is the name of a module in `curvecast.methods`."""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    PositiveInt,
    StrictBool,
    Tag,
    TypeAdapter,
    field_validator,
)

from curvecast.fitting.models import MODEL_NAMES
from curvecast.settings.kinds import ADDED, BUILT_IN

Weights = Literal["exponential", "quadratic", "uniform"]
WEIGHTS = "Weight of the i-th anchor: 2^i, (i+1)² or 1."


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class LastSpec(Section):
    kind: Literal["last"] = "last"


class MdsOptions(Section):
    k: PositiveInt = Field(4, description="Number of neighbours.")
    weights: Weights = Field("exponential", description=WEIGHTS)
    scale: Literal["after", "before", "none"] = Field(
        "after", description="Scale the candidates after choosing the neighbours, before it, or never."
    )
    exclude: Literal["self", "family"] = Field(
        "self", description="Never a neighbour: the dataset itself, or every dataset of its family."
    )


class MdsSpec(MdsOptions):
    kind: Literal["mds"] = "mds"
    interpolate: bool = Field(False, description="Interpolate reference curves that lack the exact sizes.")


class FitOptions(Section):
    weights: Weights = Field("exponential", description=WEIGHTS)
    weight_decay: float = Field(0.0, ge=0, description="Decoupled weight decay; above 0, Adam is AdamW.")
    clip: bool = Field(False, description="Clip predictions to the metric's range.")


class ParametricSpec(FitOptions):
    kind: Literal["parametric"] = "parametric"
    model: Literal[MODEL_NAMES] = Field(description="The formula.")  # type: ignore[valid-type]
    optimiser: Literal["lm", "newton", "adam"] = Field("lm", description="`lm` is Levenberg–Marquardt.")
    start: Literal["fixed", "random", "kmeans"] = Field("kmeans", description="Where fits start.")
    objective: Literal["plain", "penalised"] = Field(
        "penalised", description="`penalised` adds a cost for leaving the metric's range at a target."
    )
    raw_sizes: bool = Field(False, description="Do not divide sizes by the largest target.")
    steps: PositiveInt | None = Field(None, description="Stop early, near the start. Unset: 4,000 for Adam, else 400.")


class LearnedSpec(Section):
    kind: Literal["learned"] = "learned"
    sees: tuple[Literal["name", "rivals", "train_scores", "stderrs"], ...] = Field(
        ("name", "rivals", "train_scores", "stderrs"), description="What it may use besides the curve."
    )


# `--config` passes numbers as text.
Option = Annotated[StrictBool | int | float | bool | Any, Field(union_mode="left_to_right")]


class AddedSpec(Section):
    """A method that has been added as a module. Its other keys go to its `forecast`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Option]
    kind: str

    @field_validator("kind")
    @classmethod
    def _has_a_module(cls, kind: str) -> str:
        if kind not in ADDED:
            raise ValueError(f"the kinds are {', '.join(BUILT_IN + ADDED)}")
        return kind


def _tag(spec: Any) -> str:
    kind = spec.get("kind") if isinstance(spec, dict) else getattr(spec, "kind", None)
    return kind if kind in BUILT_IN else "added"


MethodSpec = Annotated[
    Annotated[LastSpec, Tag("last")]
    | Annotated[MdsSpec, Tag("mds")]
    | Annotated[ParametricSpec, Tag("parametric")]
    | Annotated[LearnedSpec, Tag("learned")]
    | Annotated[AddedSpec, Tag("added")],
    Discriminator(_tag),
]


def parse_method(text: str) -> MethodSpec:
    return TypeAdapter(MethodSpec).validate_json(text)


def thesis_mmf(options: FitOptions) -> ParametricSpec:
    return ParametricSpec(
        model="mmf4", optimiser="adam", start="fixed", objective="plain", raw_sizes=True, **options.model_dump()
    )
