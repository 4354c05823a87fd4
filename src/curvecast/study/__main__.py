"""`python -m curvecast.study`; or `python PATH/TO/curvecast/study` in an environment that lacks the package."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path


def load_own_package() -> None:
    """By its path alone: its parent folder may be another environment's site-packages."""
    sys.path.pop(0)  # this folder, whose names would hide other modules'
    spec = spec_from_file_location("curvecast", Path(__file__).parents[1] / "__init__.py")
    assert spec and spec.loader
    sys.modules["curvecast"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["curvecast"])


if __name__ == "__main__":
    if not __package__:
        load_own_package()
    from curvecast.study.command import main

    status = main(sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # every output is closed, and tearing down pandas and numba takes a tenth of a second
