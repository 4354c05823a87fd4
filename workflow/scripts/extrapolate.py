from pathlib import Path

from curvecast.curves import Curves
from curvecast.evaluation.extrapolation import Shard, extrapolate
from curvecast.files import write_table
from curvecast.methods.contract import build_method
from curvecast.settings.methods import parse_method


def main(
    curves: str,
    reference: str,
    spec: str,
    learner: str,
    dataset: str,
    segment: str,
    predictions: str,
    picks: str,
    *trained: str,
) -> None:
    method, shard = build_method(parse_method(spec)), Shard(learner, dataset, segment)
    folder = Path(trained[0]).parent if trained else None
    tables = extrapolate(Curves.load(curves), Curves.load(reference), method, shard, folder)
    for table, path in zip(tables, (predictions, picks), strict=True):
        write_table(table, path)
