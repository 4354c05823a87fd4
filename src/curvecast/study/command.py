"""The one command that rules call: `python -m curvecast.study MODULE.FUNCTION --argument VALUE …`.

It calls that function of curvecast.study. Each parameter is an option, converted by its annotation:
a list takes any number of values, a dict takes JSON, and a dataclass an option for each field.
`MODULE.FUNCTION --help` lists them.
"""

import json
import os
import traceback
import warnings
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import is_dataclass
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from types import UnionType
from typing import Any, get_args, get_origin

from curvecast._helpers.console import say, say_warnings
from curvecast._helpers.startup import collect_rarely
from curvecast.exceptions import CurvecastError


def study_function(name: str) -> Callable[..., Any]:
    module, _, function = name.rpartition(".")
    return resolve_name(f"curvecast.study.{module}:{function}")


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        print(__doc__)
        return 2
    collect_rarely()
    os.environ.setdefault("CURVECAST_CACHE", str(Path("results/cache").absolute()))
    name, *options = arguments
    try:
        function = study_function(name)
        parser = ArgumentParser(f"python -m curvecast.study {name}", description=function.__doc__, allow_abbrev=False)
        _add_options(parser, function)
        with warnings.catch_warnings():
            say_warnings()
            _call(function, vars(parser.parse_args(options)))
    except (CurvecastError, OSError) as error:
        say(error)
    except Exception as error:
        traceback.print_exc()
        say(f"{name} failed with {type(error).__name__}: {error}")
    else:
        return 0
    return 1


def _call(function: Any, values: dict[str, Any]) -> Any:
    arguments = {}
    for name, parameter in signature(function, eval_str=True).parameters.items():
        arguments[name] = _call(parameter.annotation, values) if is_dataclass(parameter.annotation) else values[name]
    return function(**arguments)


def _add_options(parser: ArgumentParser, function: Any) -> None:
    for parameter in signature(function, eval_str=True).parameters.values():
        option, kind = f"--{parameter.name.replace('_', '-')}", parameter.annotation
        if is_dataclass(kind):
            _add_options(parser, kind)
        elif get_origin(kind) is list:
            parser.add_argument(option, type=get_args(kind)[0], nargs="*", required=True)
        elif parameter.default is parameter.empty:
            parser.add_argument(option, type=_converter(kind), required=True)
        else:  # a rule may leave the value empty
            default = parameter.default
            parser.add_argument(option, type=_converter(kind), nargs="?", default=default, const=default)


def _converter(kind: Any) -> Callable[[str], Any]:
    if isinstance(kind, UnionType):
        return _converter(get_args(kind)[0])
    return json.loads if get_origin(kind) is dict else kind
