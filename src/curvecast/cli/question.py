"""What the commands that read curves share: their options, the curves, and the ways to show an answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Any

from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.cli import options as opt
from curvecast.exceptions import CurvecastError

if TYPE_CHECKING:
    import pandas as pd

    from curvecast.curves import Curves
    from curvecast.display.sentences import Wording

PLOT_SUFFIXES = (".png", ".pdf", ".svg")


@dataclass
class Question:
    file: opt.File
    reference: opt.Reference = None
    level: opt.Level = DEFAULT_LEVEL
    style: opt.Format = opt.Style.table
    plot: opt.Plot = None
    metric: opt.Metric = None
    better: opt.Better = None
    size: opt.Size = None
    score: opt.Score = None
    learner: opt.Learner = None
    dataset: opt.Dataset = None
    train: opt.Train = None
    stderr: opt.Stderr = None
    where: opt.Where = None
    ignore: opt.Ignore = None
    unit: opt.Unit = None
    decimal: opt.Decimal = None

    def __post_init__(self) -> None:
        if self.plot and self.plot.suffix.lower() not in PLOT_SUFFIXES:
            raise CurvecastError(f"A plot's name must end in {', '.join(PLOT_SUFFIXES)}.")

    @cached_property
    def inputs(self) -> tuple[Curves, Curves | None]:
        from curvecast.advice.reference import read_inputs

        return read_inputs(vars(self) | {"data": self.file})

    @property
    def curves(self) -> Curves:
        return self.inputs[0]

    @property
    def keywords(self) -> dict[str, Any]:
        """What every function that answers is given."""
        return {"data": self.curves, "reference": self.inputs[1], "level": self.level}

    def show(self, table: pd.DataFrame, formats: Mapping[str, Callable[[Any], str]], sentences: Iterable[str]) -> None:
        from curvecast.cli.output import show

        show(table, self.style, formats, sentences, table.attrs["reading"])

    @cached_property
    def words(self) -> Wording:
        from curvecast.display.sentences import Wording

        return Wording(self.curves, self.level)

    def draw(self, answer: pd.DataFrame, method: str, largest: float, title: str, goal: float | None = None) -> None:
        if not self.plot:
            return
        from curvecast.advice.forecasting import Forecaster
        from curvecast.advice.outlook import outlook
        from curvecast.curves import CURVE_KEYS
        from curvecast.display import plots
        from curvecast.display.style import save

        curves, forecaster = self.curves, Forecaster(method, self.level, self.inputs[1])
        drawn = outlook(curves[curves.dataset_index < plots.MOST_DATASETS], largest, forecaster)
        table = answer[CURVE_KEYS].drop_duplicates().merge(drawn)
        band = f", with its {self.words.interval}" if table["lower"].notna().any() else ""
        note = f"Solid: measured. Dashed: forecast ({forecaster.name}){band}."
        line = None if goal is None else curves.metric.as_spoken(goal)
        save(lambda: plots.outlook(table, title, curves.metric.name, curves.unit, len(curves), note, line), self.plot)


def asks(answer: Callable[..., None]) -> Callable[..., None]:
    """A command from a function of a Question and of options of its own. Typer has no groups of options."""
    shared = signature(Question, eval_str=True).parameters
    _, *own = signature(answer, eval_str=True).parameters.values()

    @wraps(answer, ("__name__", "__doc__"))
    def command(**given: Any) -> None:
        answer(Question(**{name: given.pop(name) for name in shared}), **given)

    options = [option.replace(kind=Parameter.KEYWORD_ONLY) for option in (*own, *shared.values())]
    command.__annotations__ = {}
    command.__signature__ = Signature(options)  # type: ignore[attr-defined]
    return command
