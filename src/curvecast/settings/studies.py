"""A study is a source of curves with its settings, named `source` or `source-variant`."""

from dataclasses import dataclass
from typing import Any

from curvecast.errors import unknown
from curvecast.settings.methods import LastSpec, MdsSpec, MethodSpec, thesis_mmf
from curvecast.settings.workflow import Settings

SOURCES = ("thesis", "higgs", "higgs_splits", "rebuilt", "own")

# The other readings of the thesis, as changes to the settings.
VARIANTS: dict[str, dict[str, Any]] = {
    "twins_excluded": {"mds": {"exclude": "family"}},
    "neutral_ties": {"ties": "neutral"},
    "clipped_mmf": {"mmf": {"clip": True}},
    "weight_decay": {"mmf": {"weight_decay": 0.01}},  # PyTorch's default for AdamW
    "scaling_first": {"mds": {"scale": "before"}},
    "validation_scores": {"curves": {"score": "valid"}},
    "auc": {"curves": {"metric": "auc"}},
    "f1": {"curves": {"metric": "f1"}},
}


@dataclass(frozen=True)
class Study:
    source: str
    settings: Settings

    @classmethod
    def named(cls, name: str, settings: Settings) -> "Study":
        source, _, variant = name.partition("-")
        if source not in SOURCES:
            raise unknown("study", source, SOURCES)
        if variant and variant not in VARIANTS:
            raise unknown("variant", variant, VARIANTS)
        changes = {
            key: getattr(settings, key).model_copy(update=change) if isinstance(change, dict) else change
            for key, change in VARIANTS.get(variant, {}).items()
        }
        return cls(source, settings.model_copy(update=changes))

    @property
    def methods(self) -> dict[str, MethodSpec]:
        """Every method that a path may name."""
        mds = MdsSpec(**self.settings.mds.model_dump(), interpolate=self.source == "own")
        thesis: dict[str, MethodSpec] = {"MDS": mds, "MMF": thesis_mmf(self.settings.mmf), "Last": LastSpec()}
        return thesis | self.settings.methods

    def method(self, name: str) -> MethodSpec:
        methods = self.methods
        if name not in methods:
            raise unknown("method", name, methods)
        return methods[name]
