from curvecast.evaluation.claims import claims
from curvecast.evaluation.errors import load_errors
from curvecast.files import write_table
from curvecast.names import THESIS_METHODS


def main(ties: str, draws: str, table: str, *files: str) -> None:
    half = len(files) // 2
    thesis, higgs_splits = (load_errors(THESIS_METHODS, ties, *part) for part in (files[:half], files[half:]))
    write_table(claims(thesis, higgs_splits, int(draws)), table)
