"""From a template beside this file to a page. All text is escaped."""

from base64 import b64encode
from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from curvecast._helpers.files import read_table, write_text
from curvecast.study.results import read_record
from curvecast.study.terms import settings_in_words


def write_verdicts(title: str, table: Path, record: Path, page: Path) -> None:
    write_text(render("verdicts.html", title=title, parts=read_table(table), record=read_record(record)), page)


def render(template: str, **values: object) -> str:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"rows": _rows, "number": _number, "embedded": _embedded, "in_words": settings_in_words}
    return environment.get_template(template).render(values) + "\n"


def _rows(table: pd.DataFrame) -> list[dict[str, object]]:
    return table.to_dict("records")


def _number(value: float, style: str = ".3g") -> str:
    return "–" if pd.isna(value) else format(value, style).replace("-", "−")


def _embedded(picture: Path) -> str:
    return f"data:image/png;base64,{b64encode(picture.read_bytes()).decode()}"
