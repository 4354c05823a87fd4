"""What the commands that read curves share: their options, the curves, and the ways to show an answer."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Any

from curvecast.advice.defaults import DEFAULT_LEVEL
from curvecast.cli import options as opt

if TYPE_CHECKING:
    import pandas as pd

    from curvecast.curves import Curves
    from curvecast.wording.sentences import Wording

Command = Callable[..., None]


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
        opt.check_plot(self.plot)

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

    def show(self, table: pd.DataFrame) -> None:
        from curvecast.cli.output import show

        said = table.attrs
        show(table, self.style, self.words(table).formats(table), said["answer"] + said["caveats"], said["reading"])

    def words(self, answer: pd.DataFrame) -> Wording:
        from curvecast.wording.sentences import Wording

        return Wording(self.curves, self.level, answer["goal"][0] if "goal" in answer else None)

    def draw(self, answer: pd.DataFrame, method: str, title: str, at: float | None = None) -> None:
        if not self.plot:
            return
        from curvecast.advice.forecasting import Forecaster
        from curvecast.display import slides
        from curvecast.display.scene import Scene
        from curvecast.display.style import save

        scene = Scene.of(self.curves, Forecaster(method, self.level, self.inputs[1]), at, answer, slides.MOST_DATASETS)
        save(lambda: slides.forecasts(scene, title), self.plot)


def asks(without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Makes a command of a function that takes a Question and options of its own. Typer has no groups of options."""
    shared = [option for option in signature(Question, eval_str=True).parameters.values() if option.name not in without]

    def as_command(answer: Command) -> Command:
        @wraps(answer, ("__name__", "__doc__"))
        def command(**given: Any) -> None:
            answer(Question(**{option.name: given.pop(option.name) for option in shared}), **given)

        _, *own = signature(answer, eval_str=True).parameters.values()
        options = [option.replace(kind=Parameter.KEYWORD_ONLY) for option in (*own, *shared)]
        command.__annotations__ = {}
        command.__signature__ = Signature(options)  # type: ignore[attr-defined]
        return command

    return as_command
