"""Write the rules' conda environments from pins.txt, the one place where versions are pinned."""

import re
import tomllib
from pathlib import Path

HERE = Path(__file__).parents[1] / "envs"
CONDA_NAMES = {"matplotlib": "matplotlib-base", "torch": "pytorch"}
NOT_ON_CONDA_FORGE = {"clevercsv", "onnxscript"}
ONLY_OUTSIDE_RULES = {"rich", "typer", "jinja2", "snakemake", "snakemake-executor-plugin-slurm"}


def environment(*extras: str) -> str:
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + [line for extra in extras for line in project["optional-dependencies"][extra]]
    names = sorted({re.split(r"[<>=]", line)[0] for line in wanted} - ONLY_OUTSIDE_RULES)
    pins = dict(line.split("==") for line in (HERE / "pins.txt").read_text().splitlines() if "==" in line)
    lines = [
        "# Written by `make generated` from pins.txt.",
        "channels:",
        "  - conda-forge",  # no `nodefaults`: conda 26.7 tries to fetch it as a channel
        "dependencies:",
        "  - python=3.11",
    ]
    lines += [f"  - {CONDA_NAMES.get(name, name)}={pins[name]}" for name in names if name not in NOT_ON_CONDA_FORGE]
    lines += ["  - pip:", *(f"      - {name}=={pins[name]}" for name in names if name in NOT_ON_CONDA_FORGE)]
    return "\n".join(lines) + "\n"


FILES = {HERE / "curvecast.yaml": environment("workflow"), HERE / "training.yaml": environment("workflow", "train")}
