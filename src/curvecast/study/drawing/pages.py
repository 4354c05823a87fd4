"""Plain, self-contained HTML pages. All text is escaped."""

from html import escape
from pathlib import Path

import pandas as pd

from curvecast._helpers.files import read_table, write_text

CSS = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; color: #111 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .35em .6em; border-bottom: 1px solid #ddd; vertical-align: top }
td { font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
.claims td:not(:nth-child(2), :nth-child(4)) { white-space: nowrap }
.holds { background: #BFE3F7 } .fails { background: #F3B48A } .undecided { background: #F0F0F0 }
"""


def write_claims_page(title: str, table: Path, page: Path) -> None:
    write_text(claims_page(read_table(table), title), page)


def claims_page(claims: pd.DataFrame, title: str) -> str:
    counts = ", ".join(f"{verdict}: {count}" for verdict, count in claims["verdict"].value_counts().items())
    shown = pd.DataFrame(
        {
            "Part": claims["part"],
            "Statement": claims["statement"],
            "Verdict": claims["verdict"],
            "Measure": claims["measure"],
            "Test": claims["test"],
            "Value": claims["value"].map("{:.3g}".format),
            "95% interval": [
                f"{low:.3g} to {high:.3g}" for low, high in zip(claims["lower"], claims["upper"], strict=True)
            ],
            "Value passes": claims["estimate_passes"].map({True: "yes", False: "no"}),
        }
    )
    table = _table(shown, "claims")
    for verdict in ("holds", "fails", "undecided"):
        table = table.replace(f"<td>{verdict}</td>", f'<td class="{verdict}">{verdict}</td>')
    rule = (
        "A part holds when its whole 95% bootstrap interval passes the test, fails when none of it does, "
        "and is otherwise undecided."
    )
    return _page(title, f"<p>{len(claims)} parts. {escape(counts.capitalize())}.</p><p>{rule}</p>{table}")


def tables_page(tables: dict[str, pd.DataFrame], title: str) -> str:
    return _page(title, "".join(f"<h2>{escape(name)}</h2>{_table(table)}" for name, table in tables.items()))


def _table(table: pd.DataFrame, classes: str | None = None) -> str:
    return table.to_html(index=False, border=0, justify="left", classes=classes)


def _page(title: str, body: str) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{CSS}</style>'
    return f'<!doctype html><html lang="en"><head>{head}</head><body><h1>{escape(title)}</h1>{body}</body></html>\n'
