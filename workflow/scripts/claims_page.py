from curvecast.figures.pages import claims_page
from curvecast.files import read_table, write_text


def main(title: str, table: str, page: str) -> None:
    write_text(claims_page(read_table(table), title), page)
