"""The workflow's settings: one typed model, from which the schema and the reference page are written."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError, field_validator

from curvecast.exceptions import CurvecastError, unknown
from curvecast.methods.options import FitOptions, NeighbourOptions
from curvecast.study.settings.methods import MethodEntry
from curvecast.study.sources.fields.catalogue import SOURCES
from curvecast.study.terms import HIGGS_URL, THESIS_METHODS
from curvecast.study.training.recipe import Recipe


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Lcdb(Section):
    archive: str | None = Field(None, description="A local `lcdb-0.1.0.tar.gz`, for machines with no network.")


class CurveOptions(Section):
    score: Literal["test", "valid"] = Field("test", description="Score on the test or the validation rows.")
    metric: Literal["accuracy", "auc", "f1"] = Field("accuracy", description="Not every dataset has each.")


class Bootstrap(Section):
    draws: PositiveInt = Field(1000, description="Resamples of dataset families behind each interval.")


class Measuring(Section):
    max_anchor: int = Field(4096, ge=23, description="The largest training set.")
    outer_seeds: PositiveInt = Field(5, description="Test splits.")
    inner_seeds: PositiveInt = Field(5, description="Validation splits within each test split.")
    time_limit: PositiveFloat = Field(3600, description="Seconds that one fit may take, scoring included.")


class Higgs(Measuring):
    source: str = Field(HIGGS_URL, description="URL or path of the rows: CSV, gzipped CSV, or either in a zip.")


class Own(Measuring):
    curves: str | None = Field(None, description="A file of your curves, as `curvecast predict` reads it.")
    metric: str | None = Field(None, description="Their metric, if the column's name does not give it.")
    rows: dict[str, str] = Field({}, description="Or tables to measure curves on: each path, and its label column.")


class Fields(Section):
    sources: list[Literal[tuple(SOURCES)]] = Field(  # type: ignore[valid-type]
        list(SOURCES), description="The other fields' curves to score on, and to train on where they have a fold."
    )
    mirror: str | None = Field(None, description="A folder or an address with copies, as OWNER/REPOSITORY/COMMIT/PATH.")


class Training(Section):
    steps: PositiveInt = Field(Recipe.steps, description="Steps for each member of the learned method's ensemble.")
    ablation_steps: PositiveInt = Field(600, description="Steps for each short run of the ablation.")


class Settings(Section):
    lcdb: Lcdb = Lcdb()
    curves: CurveOptions = CurveOptions()
    datasets: list[int | str] = Field([], description="Evaluate only these. Neighbours still come from all.")
    learners: list[str] = Field([], description="Evaluate only these; at least two, to have pairs.")
    shard_by: list[Literal["learner", "dataset", "segment"]] = Field(
        [], description="One extrapolation job for each combination of these. Results do not depend on it."
    )
    ties: Literal["last", "neutral"] = Field(
        "last", description="A true tie is replaced by Last's pick, or costs nothing."
    )
    mds: NeighbourOptions = NeighbourOptions()
    mmf: FitOptions = FitOptions()
    methods: dict[str, MethodEntry] = Field({}, description="Further methods by name, for the study's tables.")
    bootstrap: Bootstrap = Bootstrap()
    higgs: Higgs = Higgs()
    own: Own = Own()
    fields: Fields = Fields()
    training: Training = Training()

    @field_validator("datasets", "learners", "shard_by", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [item.strip() for item in value.split(",")]
        return [value] if isinstance(value, int) else value or []

    @field_validator("learners")
    @classmethod
    def _enough_for_a_pair(cls, learners: list[str]) -> list[str]:
        if len(set(learners)) == 1:
            raise ValueError("name at least two learners, since the study compares pairs")
        return learners

    @field_validator("methods")
    @classmethod
    def _names_are_free(cls, methods: dict[str, MethodEntry]) -> dict[str, MethodEntry]:
        for name in methods:
            if name in THESIS_METHODS or not name.replace("-", "").replace("_", "").isalnum():
                raise ValueError(f"{name!r} must be a new name of letters, digits, - and _")
        return methods


def read_settings(config: dict[str, Any]) -> Settings:
    try:
        return Settings.model_validate(config)
    except ValidationError as error:
        problem = error.errors()[0]
        place = problem["loc"]
        key = ".".join(map(str, place[:2] + place[3:] if place[0] == "methods" else place))  # without the union's tag
        if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument") and place[0] != "methods":
            raise unknown("setting", key, _keys_beside(place)) from None
        reason = problem["msg"].removeprefix("Value error, ")
        raise CurvecastError(f"Setting {key} cannot be {problem['input']!r}: {reason}.") from None


def _keys_beside(location: tuple[int | str, ...]) -> list[str]:
    if len(location) == 1:
        return list(Settings.model_fields)
    section = Settings.model_fields[str(location[0])].default
    return [f"{location[0]}.{key}" for key in vars(section)]
