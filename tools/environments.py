"""Write the rules' conda environments from pins.txt, and the lowest versions from pyproject.toml."""

import re
import tomllib
from pathlib import Path

HERE = Path(__file__).parents[1] / "envs"
CONDA_NAMES = {"matplotlib": "matplotlib-base", "seaborn": "seaborn-base", "torch": "pytorch"}
NOT_ON_CONDA_FORGE = {"clevercsv", "onnxscript"}
ONLY_OUTSIDE_RULES = {
    "gitpython",
    "narwhals",
    "pydantic",
    "pyyaml",
    "rich",
    "snakemake",
    "snakemake-executor-plugin-slurm",
    "typer",
}


def requirements(*extras: str) -> list[str]:
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text())["project"]
    return project["dependencies"] + [line for extra in extras for line in project["optional-dependencies"][extra]]


def lowest() -> str:
    bounds = (re.match(r"(.+)>=([^,]+)", line) for line in requirements("workflow"))
    pins = [f"{bound[1]}=={bound[2]}\n" for bound in bounds if bound]
    return "".join(["# Written by `make generated` from pyproject.toml.\n", *pins])


def environment(*extras: str) -> str:
    names = sorted({re.split(r"[<>=]", line)[0] for line in requirements(*extras)} - ONLY_OUTSIDE_RULES)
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


FILES = {
    HERE / "curvecast.yaml": environment("workflow"),
    HERE / "training.yaml": environment("workflow", "train"),
    HERE / "lowest.txt": lowest(),
}
