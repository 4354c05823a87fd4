"""The workflow's targets, through Snakemake and through `reproduce`."""

import sys

from samples import power_laws

from benchmarks.timing import CURVECAST, cost_of, fresh_project
from curvecast._helpers.files import DATA
from tools.pages import markdown

ONE_OF_EACH_KIND = ("fig4_1", "fig6_1", "fig6_2", "fig6_4", "figA_1", "figA_7", "figA_11", "figA_12")


def run():
    rows = []
    for label, command in {
        "`curvecast reproduce fig6_3`": (CURVECAST, "reproduce", "fig6_3"),
        "`curvecast.reproduce('fig6_3')`": (sys.executable, "-c", "import curvecast; curvecast.reproduce('fig6_3')"),
    }.items():
        with fresh_project() as (project, _):
            rows.append((label, "the archive", cost_of(*command, cwd=project.folder, env=project.environment)))
    with fresh_project() as (_, build):
        rows.append(("`figures`, all 18", "the archive", build("figures")))
        rows.append(("`thesis`, the default", "`figures`", build()))
        rows.append(("`check`", "`thesis`", build("check")))
        rows.append(("`--report`", "`thesis`", build("--report", "report.html")))
        rows += [(f"`{group}`", "`thesis`", build(group)) for group in ("poster", "follow_ups")]
    with fresh_project() as (project, build):
        build("results/fig6_3.pdf")
        slowest = max(build(f"results/{name}.pdf") for name in ONE_OF_EACH_KIND)
        rows.append(("the slowest of eight kinds of figure", "`fig6_3`", slowest))
        rows.append(("`claims.html`", "`fig6_3`", build("results/claims.html")))
        power_laws(10_000).to_csv(project.folder / "many.csv", index=False)
        for count, file in (("3", DATA / "example.csv"), ("10,000", "many.csv")):
            cost = build("results/own/fig6_3.pdf", "--config", f"own={{curves: '{file}'}}")
            rows.append((f"`own/fig6_3`, {count} curves", "their file", cost))
    return markdown(["target", "starting from", "time, largest job"], rows)
