import json

from curvecast.files import read_table
from curvecast.sources import studies
from curvecast.sources.lcdb import thesis_curves


def main(options_json: str, curves: str, reference: str, means: str, higgs_splits: str = "") -> None:
    options = json.loads(options_json)
    source, scoring = options["source"], (options["metric"], options["score"])
    if source == "thesis":
        evaluated = neighbours = thesis_curves(read_table(means), *scoring)
    else:
        neighbours, splits = (studies.higgs_reference(read_table(means), *scoring), read_table(higgs_splits))
        splits = splits if source == "rebuilt" else studies.complete_higgs_splits(splits)
        if source == "higgs_splits":
            evaluated = studies.resampled_higgs_curves(splits, *scoring, options["draws"])
        else:
            evaluated = studies.higgs_curves(splits, *scoring)
    learners = options["learners"] if source == "thesis" else studies.measured_on_higgs(options["learners"], evaluated)
    studies.narrow(evaluated, options["datasets"], learners).save(curves)
    neighbours.save(reference)
