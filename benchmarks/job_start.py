"""What a job costs before it does any work: the study's command beside Snakemake's `script:`."""

import shlex
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import cost_of, median
from tools.pages import markdown

JOBS = 10
SNAKEFILE = """\
rule link:
    input: lambda wildcards: f"{int(wildcards.number) - 1}.done" if int(wildcards.number) else []
    output: touch("{number}.done")
    DIRECTIVE
"""
COMMAND = shlex.join([sys.executable, "-m", "curvecast.study", "terms.anchors_up_to", "--largest", "16"])
MECHANISMS = {"the study's command": f"shell: {COMMAND!r}", "`script:`": "script: 'job.py'"}


def chain(directive, jobs):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Snakefile").write_text(SNAKEFILE.replace("DIRECTIVE", directive))
        Path(folder, "job.py").write_text("from curvecast.study.terms import anchors_up_to\nanchors_up_to(16)\n")
        return cost_of(sys.executable, "-m", "snakemake", "--cores=1", f"{jobs}.done", cwd=folder).seconds


def run():
    rows = [
        (name, f"{median([chain(directive, JOBS) - chain(directive, 0) for _ in range(3)]) / JOBS:.2f} s")
        for name, directive in MECHANISMS.items()
    ]
    return markdown(["mechanism", "each job"], rows)
