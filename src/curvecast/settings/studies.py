"""A study is a source of curves with its settings, named `source` or `source-variant`."""

from dataclasses import dataclass
from typing import Any, get_args

from curvecast.errors import unknown
from curvecast.fitting.models import MODEL_NAMES
from curvecast.settings.kinds import ADDED
from curvecast.settings.methods import AddedSpec, LastSpec, LearnedSpec, MdsSpec, MethodSpec, ParametricSpec, thesis_mmf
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

    def method(self, name: str) -> MethodSpec:
        """A method of the thesis, of the settings, or a model; `-word`s change it: `pow4-newton-random`, `MDS-k8`."""
        settings = self.settings
        methods: dict[str, MethodSpec] = {
            "MDS": MdsSpec(**settings.mds.model_dump(), interpolate=self.source == "own"),
            "MMF": thesis_mmf(settings.mmf),
            "Last": LastSpec(),
            "Learned": LearnedSpec(),
            "Learned-curve-only": LearnedSpec(sees=()),
            "Learned-name-only": LearnedSpec(sees=("name",)),
            "Learned-rivals-only": LearnedSpec(sees=("rivals",)),
            "Learned-no-name": LearnedSpec(sees=("rivals", "train_scores", "stderrs")),
            **{model: ParametricSpec(model=model) for model in MODEL_NAMES},
            **{kind: AddedSpec(kind=kind) for kind in ADDED},
            **settings.methods,
        }
        base, *words = [name] if name in methods else name.split("-")
        if base not in methods:
            raise unknown("method", base, methods)
        spec, choices = methods[base], _words_of(methods[base])
        for word in words:
            if word not in choices:
                raise unknown(f"option of {base}", word, choices)
            spec = spec.model_copy(update=choices[word])
        return spec


def _words_of(spec: MethodSpec) -> dict[str, dict[str, Any]]:
    fields = type(spec).model_fields
    choices = [key for key in ("optimiser", "start", "objective", "weights") if key in fields]
    words: dict[str, dict[str, Any]] = {
        word: {key: word} for key in choices for word in get_args(fields[key].annotation)
    }
    words |= {"clipped": {"clip": True}} if "clip" in fields else {}
    words |= {f"steps{steps}": {"steps": steps} for steps in range(1, 101)} if "steps" in fields else {}
    return words | ({f"k{k}": {"k": k} for k in range(1, 65)} if "k" in fields else {})
