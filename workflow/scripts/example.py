import json

from curvecast.curves import Curves
from curvecast.evaluation.example import example
from curvecast.files import write_table
from curvecast.settings.methods import parse_method


def main(reference: str, specs_json: str, place: str, table: str) -> None:
    specs = {method: parse_method(spec) for method, spec in json.loads(specs_json).items()}
    write_table(example(Curves.load(reference), specs, *place.split("/")), table)
