"""The built-in methods' options, with their defaults. The workflow's settings and their reference come from these."""

from dataclasses import MISSING, dataclass, field
from typing import Any, Literal, get_args

from curvecast.methods.models import MODEL_NAMES

Weights = Literal["exponential", "quadratic", "uniform"]
Optimiser = Literal["lm", "newton", "adam"]
Objective = Literal["plain", "penalised"]
Extra = Literal["name", "rivals", "train_scores", "stderrs"]
WEIGHTS = "Weight of the i-th anchor: 2^i, (i+1)² or 1."


def option(default: object, description: str, **limits: float) -> Any:
    """The settings check `limits`, such as `gt=0`."""
    return field(default=default, metadata={"description": description, **limits})


@dataclass(frozen=True, kw_only=True)
class NeighbourOptions:
    k: int = option(4, "Number of neighbours.", gt=0)
    weights: Weights = option("exponential", WEIGHTS)
    scale: Literal["after", "before", "none"] = option(
        "after", "Scale the candidates after choosing the neighbours, before it, or never."
    )
    exclude: Literal["self", "family"] = option(
        "self", "Never a neighbour: the dataset itself, or every dataset of its family."
    )


@dataclass(frozen=True, kw_only=True)
class MdsOptions(NeighbourOptions):
    interpolate: bool = option(False, "Interpolate reference curves that lack the exact sizes.")


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    weights: Weights = option("exponential", WEIGHTS)
    weight_decay: float = option(0.0, "Decoupled weight decay; above 0, Adam is AdamW.", ge=0)
    clip: bool = option(False, "Clip predictions to the metric's range.")
    engine: Literal["numba", "torch"] = option(
        "numba", "`torch` runs Adam as the thesis's author did, on CUDA if there is one; it needs the extra `train`."
    )


@dataclass(frozen=True, kw_only=True)
class ParametricOptions(FitOptions):
    model: Literal[MODEL_NAMES] = option(MISSING, "The formula.")  # type: ignore[valid-type]
    optimiser: Optimiser = option("lm", "`lm` is Levenberg–Marquardt.")
    start: Literal["fixed", "random", "kmeans"] = option("kmeans", "Where fits start.")
    objective: Objective = option("penalised", "`penalised` adds a cost for leaving the metric's range at a target.")
    raw_sizes: bool = option(False, "Do not divide sizes by the largest target.")
    steps: int | None = option(None, "Stop early, near the start. Unset: 4,000 for Adam, else 400.", gt=0)


@dataclass(frozen=True, kw_only=True)
class LearnedOptions:
    sees: tuple[Extra, ...] = option(get_args(Extra), "What it may use besides the curve.")
    adapts: bool = option(False, "Correct forecasts by how they miss on the reference curves.")
