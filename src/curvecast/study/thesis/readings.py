"""The verdicts on the thesis's claims: as published, and under each other reading of its text."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.files import read_table, write_table
from curvecast.study.grid.bootstrap import scalar_interval
from curvecast.study.grid.errors import load_errors
from curvecast.study.results import Result
from curvecast.study.terms import METRICS, THESIS_METHODS
from curvecast.study.thesis.claims import claims
from curvecast.study.thesis.evidence import Evidence


@dataclass(frozen=True)
class Forecasts:
    """MDS's, MMF's and Last's, in that order: on LCDB, and on the jackknife's copies of HIGGS."""

    curves: Path
    predictions: list[Path]
    picks: list[Path]
    higgs_curves: Path
    higgs_predictions: list[Path]
    higgs_picks: list[Path]
    ties: str
    mds_scale: str
    draws: int

    def evidence(self, from_two_anchors: bool) -> tuple[Evidence, Evidence]:
        lcdb = load_errors(self.curves, THESIS_METHODS, self.predictions, self.picks, self.ties)
        higgs = load_errors(self.higgs_curves, THESIS_METHODS, self.higgs_predictions, self.higgs_picks, self.ties)
        counted = [errors.from_two_anchors | (not from_two_anchors) for errors in (lcdb, higgs)]
        # Scaled first, every candidate matches a single anchor exactly, and the neighbours are arbitrary.
        blind = ("MDS",) if self.mds_scale == "before" else ()
        return Evidence.over_families(lcdb, self.draws, counted[0], blind), Evidence.by_jackknife(
            higgs, counted[1], blind
        )


def write_claims(forecasts: Forecasts, result: Result) -> None:
    lcdb, higgs = forecasts.evidence(from_two_anchors=False)
    result.write(claims(lcdb, higgs), **lcdb.errors.facts)


def write_reading(forecasts: Forecasts, reading: Path) -> None:
    """Each method's mean errors, and the verdicts; over the cells in which every reading is defined."""
    lcdb, higgs = forecasts.evidence(from_two_anchors=True)
    every_cell = np.ones(len(lcdb.errors.segments), bool)
    headline = pd.DataFrame(
        {"method": method, "metric": metric, **scalar_interval(lcdb.mean(method, metric, every_cell))}
        for method in THESIS_METHODS
        for metric in METRICS
    )
    table = pd.concat([headline, claims(lcdb, higgs)], ignore_index=True)
    table.attrs = lcdb.errors.facts
    write_table(table, reading)


def write_sensitivity(names: list[str], readings: list[Path], result: Result) -> None:
    tables = [read_table(path).assign(reading=name) for name, path in zip(names, readings, strict=True)]
    columns = ["reading", "method", "metric", "part", "statement", "value", "lower", "upper", "verdict", "reproduced"]
    result.write(pd.concat(tables, ignore_index=True)[columns], **tables[0].attrs)
