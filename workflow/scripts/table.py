import json
from pkgutil import resolve_name

from curvecast.evaluation.errors import load_errors
from curvecast.files import read_table, write_table


def main(request_json: str, table: str, *files: str) -> None:
    """The files are a study's forecasts if the request names methods, and otherwise tables."""
    request = json.loads(request_json)
    given = [load_errors(request["methods"], request["ties"], *files)] if request["methods"] else map(read_table, files)
    write_table(resolve_name(f"curvecast.evaluation.{request['function']}")(*given, **request["options"]), table)
