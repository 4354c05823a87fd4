"""How a command, or a job of the workflow, speaks on standard error."""

import sys
import warnings
from typing import Any

from curvecast._helpers.text import printable
from curvecast.exceptions import CurvecastWarning


def say(message: object) -> None:
    print(f"curvecast: {printable(message)}", file=sys.stderr)


def say_warnings() -> None:
    """Ours as plain lines. Call it within `warnings.catch_warnings`."""
    as_usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, CurvecastWarning):
            say(message)
        else:
            as_usual(message, category, *where, **more)

    warnings.simplefilter("default", CurvecastWarning)
    warnings.showwarning = show
