"""From a model's formula to the source of its objective, with derivatives by SymPy."""

import re
from collections.abc import Iterator
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from curvecast.methods.models import Model
from curvecast.methods.parametric import lanes

TEMPLATE = """\
# Generated from: {formula}
from numba import carray, types
from numpy import {real} as real

from curvecast.methods.shared.compilation import callback
from curvecast.methods.parametric.lanes import *
from curvecast.methods.parametric.vector_math import exp_{real} as Exp, log_{real} as Log


@callback(types.void(types.CPointer(types.{real}), types.int64, types.CPointer(types.{real})))
def objective(points_address, point_count, state_address):
    points = carray(points_address, (point_count, POINT_ROWS, LANES))
    state = carray(state_address, (STATE_ROWS, LANES))
    for point in range(point_count):
        for lane in range(LANES // {copies}):
{body}
# End.
"""


# Opaque to SymPy's simplifier, so that each is computed once and its derivatives reuse it.
class Exp(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Any:
        return self


class Log(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Any:
        return Inverse(self.args[0])


class Inverse(sympy.Function):
    def fdiff(self, argindex: int = 1) -> Any:
        return -(self**2)


class _Printer(StrPrinter):
    """Keeps float32 arithmetic in float32."""

    def _print_Integer(self, number: Any) -> str:
        return f"real({float(number)!r})"

    _print_Rational = _print_Float = _print_Integer

    def _print_Inverse(self, call: Any) -> str:
        return f"(real(1) / ({self._print(call.args[0])}))"

    def _print_Pow(self, power: Any) -> str:
        return "(" + " * ".join([f"({self._print(power.base)})"] * int(power.exp)) + ")"


def _lower_power(base: Any, exponent: Any) -> Any:
    if exponent.is_Integer:
        return base**exponent if exponent > 0 else Inverse(base) ** -exponent
    return Exp(exponent * _lower_log(base))


def _lower_log(argument: Any) -> Any:
    if argument.is_Mul and not argument.args[0].is_Number:
        return sympy.Add(*map(_lower_log, argument.args))
    if isinstance(argument, Exp):
        return argument.args[0]
    return sympy.Symbol("log_x") if argument == sympy.Symbol("x") else Log(argument)


def _statements(model: Model, order: str, ranges: bool) -> Iterator[str]:
    parameters = sympy.symbols(list(model.bounds))
    value = sympy.sympify(model.formula).replace(sympy.exp, Exp).replace(sympy.log, _lower_log)
    value = value.replace(sympy.Pow, _lower_power)
    triangle = [(i, j) for i in range(len(parameters)) for j in range(i + 1)]
    wanted = {"f": value} | {f"df{i}": value.diff(p) for i, p in enumerate(parameters)}
    if order == "hessian":
        wanted |= {f"df{i}{j}": wanted[f"df{i}"].diff(parameters[j]) for i, j in triangle}
    if order == "gradient":
        # Only pull × derivative is needed. In terms of f and factored, these products share most of their work.
        f, pull = sympy.symbols("f pull")
        wanted = {
            name: value if name == "f" else pull * sympy.factor_terms(term.subs(value, f))
            for name, term in wanted.items()
        }
    shared, reduced = sympy.cse(list(wanted.values()), sympy.numbered_symbols("shared"))
    steps = [*shared, *zip(sympy.symbols(list(wanted)), reduced, strict=True)]
    for_value = {sympy.Symbol("f")}
    for name, expression in reversed(steps):
        for_value |= expression.free_symbols if name in for_value else set()

    for name in ("x", "log_x", "weight", "low", "high"):
        yield f"{name} = points[point, {name.upper()}, lane]"
    for i, parameter in enumerate(parameters):
        yield f"{parameter} = state[{lanes.PARAMETERS + i}, lane]"
    yield from (f"{name} = {_Printer().doprint(expression)}" for name, expression in steps if name in for_value)
    if ranges:
        yield "nearest = f if f > low else low"
        yield "residual = f - (nearest if nearest < high else high)"
    else:
        yield "residual = f - low"
    yield "pull = weight * residual"
    yield from (f"{name} = {_Printer().doprint(expression)}" for name, expression in steps if name not in for_value)
    for i in range(len(parameters)):
        yield f"state[{lanes.GRADIENT + i}, lane] += {'' if order == 'gradient' else 'pull * '}df{i}"
    yield "state[LOSS, lane] += pull * residual"
    if order != "gradient":
        yield "active = real(0) if (f > low) & (f < high) else weight"
        for i, j in triangle:
            bend = f" + pull * df{i}{j}" if order == "hessian" else ""
            yield f"state[{lanes.CURVATURE + i * lanes.WIDTH + j}, lane] += active * df{i} * df{j}{bend}"


def _interleaved(statements: list[str], copies: int) -> Iterator[str]:
    """Each statement for several lanes in turn. One lane is a long chain of dependent steps, which idles a CPU."""
    names = re.compile(rf"\b({'|'.join(line.split(' = ')[0] for line in statements if ' = ' in line)})\b")
    for statement in statements:
        for copy in range(copies):
            yield names.sub(rf"\1_{copy}", statement).replace("lane]", f"lane + {copy * lanes.LANES // copies}]")


def objective_source(model: Model, order: str, real: str, ranges: bool) -> str:
    """`order` is `gradient`, `gauss_newton` or `hessian`; `real` is `float32` or `float64`.

    Without `ranges`, every point must be a measurement.
    """
    copies = 4 if order == "gradient" else 1  # the others have enough independent work, and would compile slowly
    body = "\n".join(" " * 12 + line for line in _interleaved(list(_statements(model, order, ranges)), copies))
    return TEMPLATE.format(formula=model.formula, real=real, copies=copies, body=body)
