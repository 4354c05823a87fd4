"""Run one script of the workflow: `run.py LIBRARY LOG SCRIPT [ARGUMENT ...]`.

The library is loaded from the folder that the Snakefile uses, so a rule's own environment runs the same code.
"""

import gc
import os
import sys
import traceback
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType


def load(name: str, path: Path) -> ModuleType:
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def main(library: str, log: str, script: str, *arguments: str) -> int:
    with Path(log).open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    folder = Path(sys.path.pop(0))  # or a script's name would hide a module's
    os.environ.setdefault("CURVECAST_CACHE", str(Path("results/cache").absolute()))
    load("curvecast", Path(library, "__init__.py"))
    from curvecast.errors import CurvecastError

    try:
        gc.disable()  # importing allocates much and frees nothing
        module = load(f"workflow_{script}", folder / f"{script}.py")
        gc.freeze()
        gc.enable()
        module.main(*arguments)
    except (CurvecastError, OSError) as error:
        print(f"curvecast: {error}")
    except Exception as error:
        traceback.print_exc()
        print(f"curvecast: {script} failed with {type(error).__name__}: {error} (see {log})")
    else:
        return 0
    return 1


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # every output is closed, and tearing down pandas and numba takes a tenth of a second
