import json
from pkgutil import resolve_name

from curvecast.curves import Curves
from curvecast.evaluation.errors import Errors
from curvecast.files import write_table


def main(request_json: str, table: str, curves: str, *files: str) -> None:
    request = json.loads(request_json)
    by_method = dict(zip(request["methods"], zip(files[::2], files[1::2], strict=True), strict=True))
    errors = Errors(Curves.load(curves), by_method, request["ties"])
    write_table(resolve_name(f"curvecast.evaluation.{request['table']}")(errors, **request["options"]), table)
