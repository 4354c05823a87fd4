"""All 18 figures from the archive, and each further one once figure 6.3 exists."""

from benchmarks.timing import fresh_project
from tools.pages import markdown

ONE_OF_EACH_KIND = ("fig4_1", "fig6_1", "fig6_2", "fig6_4", "figA_1", "figA_7", "figA_11", "figA_12")


def run():
    with fresh_project() as (_, build):
        rows = [("all 18 figures, from the archive", build("figures"))]
    with fresh_project() as (_, build):
        build("results/fig6_3.pdf")
        rows += [(f"`{name}`, after `fig6_3`", build(f"results/{name}.pdf")) for name in ONE_OF_EACH_KIND]
        rows += [("`claims.html`, after `fig6_3`", build("results/claims.html"))]
    return markdown(["target", "time, largest job"], rows)
