"""Run the docs' examples, a page's blocks in order and in one folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(console|python|sh)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def shell(command, folder):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, f"{command}\n{result.stderr[-3000:]}"
    return "".join(f"{line.rstrip()}\n" for line in result.stdout.splitlines())


def is_workflow(command):
    return command.startswith(("snakemake", "curvecast reproduce"))


def commands_in(text):
    """Those of the `sh` blocks, which show no output."""
    blocks = [body for kind, body in BLOCK.findall(text) if kind == "sh"]
    return [line.split("  #")[0].strip() for body in blocks for line in body.replace("\\\n", "").splitlines()]


def refreshed(text, folder):
    """The page, with what each `console` block prints today. Builds and installations are not run."""

    def run(block):
        kind, body = block.groups()
        if kind == "console":
            commands = [line[2:] for line in body.splitlines() if line.startswith("$ ")]
            return "```console\n" + "".join(f"$ {command}\n{shell(command, folder)}" for command in commands) + "```"
        if named := re.match(r"# (\w+\.py)\n", body):  # a file for later blocks to use
            Path(folder, named[1]).write_text(body)
        elif kind == "python":
            Path(folder, "example.py").write_text(body)
            shell("python example.py", folder)
        for command in commands_in(block[0]):
            if command.startswith("curvecast") and not is_workflow(command):
                shell(command, folder)
        return block[0]

    return BLOCK.sub(run, text)
