"""Extrapolate learning curves, with intervals that hold."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"
_HOMES = {
    "CurvecastError": "exceptions",
    "CurvecastWarning": "exceptions",
    "Curves": "curves",
    "LearningCurveSearchCV": "advice.search.estimator",
    "Metric": "metrics",
    "backtest": "advice.backtest",
    "compare": "advice.compare",
    "measure": "advice.measure",
    "needed": "advice.needed",
    "plan": "advice.plan",
    "plot": "display.plot",
    "plot_race": "display.race",
    "predict": "advice.predict",
    "race": "advice.race",
    "read_curves": "reading.reader",
    "report": "display.report",
    "reproduce": "advice.reproduce",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from curvecast.advice.backtest import backtest as backtest
    from curvecast.advice.compare import compare as compare
    from curvecast.advice.measure import measure as measure
    from curvecast.advice.needed import needed as needed
    from curvecast.advice.plan import plan as plan
    from curvecast.advice.predict import predict as predict
    from curvecast.advice.race import race as race
    from curvecast.advice.reproduce import reproduce as reproduce
    from curvecast.advice.search.estimator import LearningCurveSearchCV as LearningCurveSearchCV
    from curvecast.curves import Curves as Curves
    from curvecast.display.plot import plot as plot
    from curvecast.display.race import plot_race as plot_race
    from curvecast.display.report import report as report
    from curvecast.exceptions import CurvecastError as CurvecastError
    from curvecast.exceptions import CurvecastWarning as CurvecastWarning
    from curvecast.metrics import Metric as Metric
    from curvecast.reading.reader import read_curves as read_curves


def __getattr__(name: str) -> object:
    """Loaded on first use: every job of the workflow imports this package, and few need these."""
    if name not in _HOMES:
        raise AttributeError(f"module 'curvecast' has no attribute {name!r}")
    return getattr(import_module(f"curvecast.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
