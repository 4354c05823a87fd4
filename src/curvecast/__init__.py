"""Extrapolate learning curves, with intervals that hold."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"
__all__ = [
    "CurvecastError",
    "CurvecastWarning",
    "backtest",
    "compare",
    "measure",
    "needed",
    "predict",
    "race",
    "reproduce",
]

if TYPE_CHECKING:
    from curvecast.advice.backtest import backtest
    from curvecast.advice.compare import compare
    from curvecast.advice.measure import measure
    from curvecast.advice.needed import needed
    from curvecast.advice.predict import predict
    from curvecast.advice.race import race
    from curvecast.advice.reproduce import reproduce
    from curvecast.errors import CurvecastError, CurvecastWarning


def __getattr__(name: str) -> Any:
    """Loaded on first use: every job of the workflow imports this package, and few need these."""
    if name not in __all__:
        raise AttributeError(f"module 'curvecast' has no attribute {name!r}")
    return getattr(import_module("curvecast.errors" if name[0].isupper() else f"curvecast.advice.{name}"), name)


def __dir__() -> list[str]:
    return __all__
