"""The docs' tables are written into place, between `<!-- table NAME -->` and `<!-- end -->`."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def markdown(header, rows):
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [header, ["---"] * len(header), *rows])


def fill(name, text):
    place = re.compile(rf"(?<=<!-- table {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    (page,) = [page for page in PAGES if place.search(page.read_text(encoding="utf-8"))]
    page.write_text(place.sub(lambda _: text + "\n", page.read_text(encoding="utf-8"), count=1), encoding="utf-8")
