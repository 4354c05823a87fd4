import json

import pandas as pd

from curvecast.sources.lcdb import thesis_curves
from curvecast.sources.studies import narrow


def main(options_json: str, curves: str, reference: str, means: str) -> None:
    options = json.loads(options_json)
    everything = thesis_curves(pd.read_parquet(means), options["metric"], options["score"])
    narrow(everything, options["datasets"], options["learners"]).save(curves)
    everything.save(reference)
