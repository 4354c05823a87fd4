"""exp and log as inlined polynomials: a single call to libm would stop a loop from vectorising."""

from collections.abc import Callable
from math import inf, log, nan, sqrt
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic
from numpy.polynomial import Chebyshev, Polynomial

inlined = njit(forceinline=True, error_model="numpy", fastmath={"contract"}, no_cpython_wrapper=True)


def _bit_cast(target: Any) -> Any:
    @intrinsic
    def cast(typing_context: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(target))

        return target(value), emit

    return cast


def _make_exp(real: Any, integer: Any, degree: int) -> Callable[[float], float]:
    """2^n × a polynomial for 2^r, where n + r = x / ln 2 and |r| ≤ ½. `degree` is odd."""
    info = np.finfo(real)
    as_real, as_integer = (_bit_cast(getattr(types, kind.__name__)) for kind in (real, integer))
    fitted = Chebyshev.interpolate(np.exp2, degree, domain=[-0.5, 0.5]).convert(kind=Polynomial)
    coefficients = tuple(map(real, fitted.coef[::-1]))
    limit, mantissa_bits = real((info.maxexp - 2) * log(2)), int(info.nmant)
    # Adding this rounds to an integer and leaves it, with the exponent's bias, in the low bits.
    shifter = real(1.5 * 2**mantissa_bits + info.maxexp - 1)

    @inlined
    def exp(x: float) -> float:
        x = -limit if x < -limit else x
        shifted = x * real(1 / log(2)) + shifter
        rest = x * real(1 / log(2)) - (shifted - shifter)
        series = coefficients[0] * rest + coefficients[1]
        for index in range(2, degree, 2):  # two terms at a time halve the chain of dependent operations
            series = series * (rest * rest) + (coefficients[index] * rest + coefficients[index + 1])
        return real(inf) if x > limit else series * as_real(integer(as_integer(shifted) << mantissa_bits))

    return exp


def _make_log(real: Any, integer: Any, terms: int) -> Callable[[float], float]:
    as_real, as_integer = (_bit_cast(getattr(types, kind.__name__)) for kind in (real, integer))
    coefficients = tuple(real(2 / (2 * term + 1)) for term in range(terms - 1, -1, -1))
    mantissa_bits, root_half = int(np.finfo(real).nmant), real(sqrt(0.5)).view(integer)

    @inlined
    def natural_log(x: float) -> float:
        power = integer(integer(as_integer(x) - root_half) >> mantissa_bits)
        mantissa = as_real(integer(as_integer(x) - (power << mantissa_bits)))
        ratio = (mantissa - real(1)) / (mantissa + real(1))
        series = real(0)
        for index in range(terms):
            series = series * (ratio * ratio) + coefficients[index]
        value = real(np.int32(power)) * real(log(2)) + ratio * series
        return value if (x > 0) & (x < inf) else real(nan)

    return natural_log


exp_float32, exp_float64 = _make_exp(np.float32, np.int32, 5), _make_exp(np.float64, np.int64, 9)
log_float32, log_float64 = _make_log(np.float32, np.int32, 5), _make_log(np.float64, np.int64, 10)
