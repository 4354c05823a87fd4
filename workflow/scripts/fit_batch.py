import json
from pathlib import Path

from curvecast.files import write_table
from curvecast.sources.measuring.learners import learner_named, prepared
from curvecast.sources.measuring.plan import all_fits, pack
from curvecast.sources.measuring.runner import Runner
from curvecast.sources.measuring.sample import Sample


def main(sample_file: str, plan: str, batch: str, time_limit: str, dataset: str, table: str) -> None:
    sample = Sample.load(sample_file)
    fits = [fit for fit in pack(all_fits(**json.loads(plan)))[int(batch)] if fit.size <= sample.training_rows]
    estimators = {name: prepared(learner_named(name), sample.features) for name in {fit.learner for fit in fits}}
    with Runner(sample, estimators, "accuracy", float(time_limit), 1, Path(sample_file).parent / "journal") as runner:
        write_table(runner.run(fits).assign(dataset=dataset), table)
