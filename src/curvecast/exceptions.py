"""The exception and the warning that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class CurvecastError(ValueError):
    """Bad input or a missing prerequisite. The message names the cause and the remedy."""


class CurvecastWarning(UserWarning):
    """Something was left out of the input, and the answer stands without it."""


def unknown(kind: str, given: object, choices: Iterable[object]) -> CurvecastError:
    """The error for a name that is not among the choices."""
    names = [str(choice) for choice in choices]
    by_lower_case = {name.lower(): name for name in names}
    close = get_close_matches(str(given).lower(), by_lower_case, n=1)
    hint = f" Did you mean {by_lower_case[close[0]]!r}?" if close else ""
    listed = ", ".join(names[:30]) + (", …" if len(names) > 30 else "")
    return CurvecastError(f"Unknown {kind} {str(given)!r}.{hint} Choose from: {listed}.")
