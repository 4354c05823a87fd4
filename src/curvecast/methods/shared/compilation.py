"""Compiled kernels and their cache on disk."""

import atexit
import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import platformdirs
from llvmlite.binding import get_host_cpu_features, get_host_cpu_name
from numba.core import event

from curvecast._helpers.files import can_write_in

METHODS = Path(__file__).parents[1]


@cache
def cache_folder() -> Path:
    """A folder for this source and CPU: numba misses changes in other files, and a cluster's nodes differ."""
    key = sha256(f"{numba.__version__}{get_host_cpu_name()}{get_host_cpu_features().flatten()}".encode())
    for source in sorted([*METHODS.glob("parametric/*.py"), *METHODS.glob("shared/*.py")]):
        key.update(source.read_bytes())
    root = os.environ.get("CURVECAST_CACHE") or platformdirs.user_cache_dir("curvecast")
    folder = Path(root).absolute() / key.hexdigest()[:16]
    if not can_write_in(folder):  # a read-only home costs a compilation, not the answer
        folder = Path(tempfile.mkdtemp(prefix="curvecast-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    # Pickles end in a full stop, and so do the generated sources. What a crash has cut short is made again.
    for path in folder.rglob("*"):
        if path.suffix in (".py", ".nbi", ".nbc") and not path.read_bytes().rstrip().endswith(b"."):
            path.unlink(missing_ok=True)
    return folder


@cache
def say_that_it_compiles() -> None:
    """Once. Unless a program sets up logging, this goes to standard error."""
    logging.getLogger("curvecast").warning("Compiling this method for your machine: a few seconds, on first use only.")


class _Announcer(event.Listener):
    """numba tells of a compilation only where its cache has nothing."""

    def on_start(self, happening: event.Event) -> None:
        if happening.data["dispatcher"].py_func.__module__.startswith("curvecast"):
            say_that_it_compiles()

    def on_end(self, happening: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())


def _cached(decorator: Callable[[Any], Any], function: Any) -> Any:
    # numba reads the cache's place once, while it decorates.
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return decorator(function)
    finally:
        numba.config.CACHE_DIR = previous


def kernel(signature: str | None = None, **options: Any) -> Callable[[Any], Any]:
    """Compile now, or without a signature on first use. NumPy's error model lets loops that divide vectorise."""
    decorator = numba.njit(signature, cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    return lambda function: _cached(decorator, function)


# May fuse multiplications with additions: for code where exact ties do not matter.
fused_kernel = kernel(fastmath={"contract"})


def callback(signature: Any) -> Callable[[Any], Any]:
    """Compile to a C function. Optimisers take it by address, so each is compiled once for all models."""
    decorator = numba.cfunc(signature, cache=True, error_model="numpy", fastmath={"contract"})
    return lambda function: _cached(decorator, function)
