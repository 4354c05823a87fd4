from curvecast.curves import Curves
from curvecast.evaluation.extrapolation import list_shards
from curvecast.files import write_table


def main(curves: str, grain: str, listing: str) -> None:
    write_table(list_shards(Curves.load(curves), grain.split("+")), listing)
