"""Read a question's curves, and the reference that goes with them."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import signature
from typing import Any

import numpy as np

from curvecast.curves import SHARE, UNITS_OF_TIME, Curves
from curvecast.exceptions import CurvecastError
from curvecast.reading.objects import CurveData
from curvecast.reading.reader import read_curves

MOST_REFERENCE_CURVES = 20_000
UNNAMED = "the reference"


def read_inputs(arguments: Mapping[str, Any]) -> tuple[Curves, Curves | None]:
    """From a public function's arguments, which include all of `read_curves`'s."""
    given = {name: arguments.get(name) for name in signature(read_curves).parameters}
    curves, reference = read_curves(**given), arguments.get("reference")
    if reference is None:
        return curves, None
    options = {name: value for name, value in given.items() if name not in ("data", "scores", "where")}
    try:
        whole = reference if isinstance(reference, Curves) else _read_like(curves, reference, options)
    except CurvecastError as refusal:
        raise CurvecastError(f"In the reference: {refusal}") from None
    _check(whole, curves)
    # A dataset is never its own reference; but two that have no name are not the same for that.
    dataset, family = (np.where(names == "", UNNAMED, names) for names in (whole.dataset, whole.family))
    return curves, replace(whole, dataset=dataset, family=family)


def reading_of(curves: Curves, reference: Curves | None) -> str:
    return (
        curves.reading
        if reference is None
        else f"{curves.reading} {reference.reading.replace('Read', 'Reference:', 1)}"
    )


def _read_like(curves: Curves, reference: CurveData, options: dict[str, Any]) -> Curves:
    """The options may name columns that only the curves' own file has, and only that file may name the metric."""
    try:
        return read_curves(reference, **options)
    except CurvecastError:
        metric = options["metric"] or curves.metric.name
        return read_curves(reference, metric=metric, **{name: options[name] for name in ("better", "unit", "decimal")})


def _check(reference: Curves, curves: Curves) -> None:
    theirs, ours = reference.metric, curves.metric
    same_direction = (theirs.better == ours.better) == (theirs.negated == ours.negated)
    if not same_direction or (theirs.bounded, theirs.open_ended) != (ours.bounded, ours.open_ended):
        raise CurvecastError(
            f"The reference measures {theirs.name}, and the curves {ours.name}. Give a reference of {ours.name}."
        )
    if reference.unit != curves.unit and {reference.unit, curves.unit} & {SHARE, *UNITS_OF_TIME}:
        raise CurvecastError(f"The reference's sizes are in {reference.unit}, and the curves' in {curves.unit}.")
    if reference.lengths.max() < 3:
        raise CurvecastError("A reference needs whole curves, of three sizes or more.")
    if len(reference) > MOST_REFERENCE_CURVES:
        raise CurvecastError(f"The reference has {len(reference):,} curves; the limit is {MOST_REFERENCE_CURVES:,}.")
