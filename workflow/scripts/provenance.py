import json

from curvecast.evaluation.provenance import provenance
from curvecast.figures.pages import tables_page
from curvecast.files import write_text


def main(settings: str, versions: str, page: str, *inputs: str) -> None:
    tables = provenance(json.loads(settings), json.loads(versions), inputs)
    write_text(tables_page(tables, "What these results were made from"), page)
