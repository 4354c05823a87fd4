import json

import pandas as pd

from curvecast.curves import Metric
from curvecast.files import read_table
from curvecast.methods.mds import shipped_reference
from curvecast.sources.own import neighbours_for, on_common_sizes
from curvecast.sources.splits import mean_over_splits, to_curves
from curvecast.sources.studies import narrow
from curvecast.sources.tables.reader import read_curves


def main(options_json: str, curves: str, reference: str, *files: str) -> None:
    options = json.loads(options_json)
    if options["measured"]:
        given = to_curves(mean_over_splits(pd.concat(map(read_table, files))), Metric())
    else:
        given = read_curves(files[0], options["metric"])
    given = on_common_sizes(given)
    narrow(given, options["datasets"], options["learners"]).save(curves)
    neighbours_for(given, options["k"], shipped_reference()).save(reference)
