"""From a study's forecasts to one of its tables."""

from pathlib import Path
from typing import Any

from curvecast.study.command import study_function
from curvecast.study.grid.errors import load_errors
from curvecast.study.results import Result


def write(
    function: str,
    options: dict[str, Any],
    curves: Path,
    methods: list[str],
    predictions: list[Path],
    picks: list[Path],
    ties: str,
    result: Result,
) -> None:
    """`function` is given the methods' `Errors` and the options. Predictions and picks have a file for each method."""
    errors = load_errors(curves, methods, predictions, picks, ties)
    result.write(study_function(function)(errors, **options), **errors.facts)
