"""The parametric models, for a score that rises with x. To add one, add its line here."""

from dataclasses import dataclass

from curvecast.exceptions import unknown


@dataclass(frozen=True)
class Model:
    """A formula in x and up to four parameters.

    `bounds` limit random starts, not fits; within them the formula is defined for every x in (0, 1].
    The fixed start is their middle, unless `start` gives another.
    """

    formula: str
    bounds: dict[str, tuple[float, float]]
    start: tuple[float, ...] | None = None
    raw_sizes: bool = False


def _model(formula: str, **bounds: tuple[float, float]) -> Model:
    return Model(formula, bounds)


MODELS = {
    "pow2": _model("-a * x**-b", a=(-1, 0), b=(-0.5, 0)),
    "pow3": _model("a - b * x**-c", a=(0.5, 1), b=(0, 0.2), c=(0, 1)),
    "pow4": _model("a - b * (x + d)**-c", a=(0.5, 1), b=(0, 0.2), c=(0, 1), d=(0, 0.1)),
    "log2": _model("-a * log(x) + b", a=(-0.2, 0), b=(0, 1)),
    "exp2": _model("a * exp(-b * x)", a=(0, 1), b=(-1, 0)),
    "exp3": _model("a * exp(-b * x) + c", a=(-1, 0), b=(0, 50), c=(0.5, 1)),
    "exp4": _model("c - exp(-a * x**d + b)", a=(0, 10), b=(-3, 1), c=(0.5, 1), d=(0, 1)),
    "lin2": _model("a * x + b", a=(0, 1), b=(0, 1)),
    "vap3": _model("exp(a + b / x + c * log(x))", a=(-1, 0), b=(-0.002, 0), c=(0, 0.2)),
    "mmf4": Model(
        "(a * b + c * x**d) / (b + x**d)",
        {"a": (0, 0.6), "b": (0, 0.5), "c": (0.5, 1), "d": (0, 2)},
        start=(0.5, 1, 1, -1),
    ),
    "wbl4": _model("c - b * exp(-a * x**d)", a=(0, 10), b=(0, 1), c=(0.5, 1), d=(0, 1)),
    "expp3": _model("c - exp((x - b)**a)", a=(-0.5, 0), b=(-2, -0.1), c=(3, 3.7)),
    "expd3": _model("c - (c - a) * exp(-b * x)", a=(0, 0.7), b=(0, 50), c=(0.5, 1)),
    "ilog2": Model("b - a / log(x)", {"a": (0, 2), "b": (0.5, 1.5)}, raw_sizes=True),
    # (x / exp(b))**c, in a form that does not overflow where b runs off.
    "logpower3": _model("a / (1 + exp(c * (log(x) - b)))", a=(0.5, 1), b=(-8, -2), c=(-1.5, 0)),
}
LAST1 = "last1"  # the sixteenth model has no parameters: it is the last score
MODEL_NAMES = (*MODELS, LAST1)


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise unknown("model", name, MODEL_NAMES)
    return MODELS[name]
