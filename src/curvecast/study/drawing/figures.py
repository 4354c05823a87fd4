"""From a table to its figure."""

import json
import textwrap
from pathlib import Path

from curvecast._helpers.files import read_table
from curvecast._helpers.text import printable
from curvecast.display.style import save
from curvecast.study.command import study_function
from curvecast.study.results import read_record
from curvecast.study.terms import settings_in_words

LINE = 100  # letters in a line of the title


def draw(function: str, title: str, scope: str, table: Path, record: Path, pdf: Path, png: Path) -> None:
    """`function` is given the table and a heading. The title and the scope may name the record's `{facts}`."""
    made = read_record(record)
    lines = [title.format(**made["facts"]), scope.format(**made["facts"])]
    if made["changed"]:
        lines += textwrap.wrap(f"NOT THE DEFAULT SETTINGS: {settings_in_words(made['changed'])}", LINE, max_lines=4)
    heading = "\n".join(printable(line).replace("$", r"\$") for line in lines)  # two $ would begin a formula
    save(lambda: study_function(function)(read_table(table), heading), pdf, png, description=json.dumps(made))
