"""A study is a source of curves with its settings, named `source` or `source-variant`."""

from dataclasses import asdict, dataclass, fields
from typing import Any, get_args

from curvecast.exceptions import unknown
from curvecast.methods.table import OPTIONS, Spec, all_methods
from curvecast.study.settings.workflow import Settings

SOURCES = ("thesis", "one_split", "higgs", "higgs_jackknife", "rebuilt", "own")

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
        values = settings.model_dump()
        for key, change in VARIANTS.get(variant, {}).items():
            values[key] = values[key] | change if isinstance(change, dict) else change
        return cls(source, Settings.model_validate(values))

    def method(self, name: str) -> Spec:
        """A method of the thesis, of the settings, or a model; `-word`s change it: `pow4-newton-random`, `MDS-k8`."""
        methods = self._methods()
        base, *words = [name] if name in methods else name.split("-")
        if base not in methods:
            raise unknown("method", base, methods)
        spec, choices = methods[base], _words_of(methods[base].kind)
        for word in words:
            if word not in choices:
                raise unknown(f"option of {base}", word, choices)
            spec = spec.but(**choices[word])
        return spec

    def _methods(self) -> dict[str, Spec]:
        """The table of methods, with the thesis's spellings and this study's settings."""
        methods = all_methods()
        learned = methods.pop("learned").but(adapts=self.source == "fields")  # elsewhere LCDB is the reference
        renamed = {
            "MDS": methods.pop("mds").but(**asdict(self.settings.mds), interpolate=self.source in ("own", "fields")),
            "MMF": methods.pop("mmf").but(**asdict(self.settings.mmf)),
            "Last": methods.pop("last"),
            "Learned": learned,
            "Learned-curve-only": learned.but(sees=()),
            "Learned-name-only": learned.but(sees=("name",)),
            "Learned-rivals-only": learned.but(sees=("rivals",)),
            "Learned-no-name": learned.but(sees=("rivals", "train_scores", "stderrs")),
        }
        entries = self.settings.model_dump()["methods"]
        return renamed | methods | {name: Spec(entry.pop("kind"), entry) for name, entry in entries.items()}


def _words_of(kind: str) -> dict[str, dict[str, Any]]:
    """Each word that may follow a method's name, and the option that it sets."""
    types = {field.name: field.type for field in fields(OPTIONS[kind])} if kind in OPTIONS else {}
    words: dict[str, dict[str, Any]] = {}
    for option in ("optimiser", "start", "objective", "weights"):
        words |= {choice: {option: choice} for choice in get_args(types.get(option))}
    if "clip" in types:
        words["clipped"] = {"clip": True}
    for option, most in (("steps", 100), ("k", 64)):
        if option in types:
            words |= {f"{option}{number}": {option: number} for number in range(1, most + 1)}
    return words
