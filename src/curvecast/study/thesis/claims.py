"""The thesis's nine claims, in parts with fixed tests. The target is the last anchor unless cells are named."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.study.grid.bootstrap import family_resamples, ratio, resampled_cells, resampled_means
from curvecast.study.grid.errors import Errors, load_errors, mean
from curvecast.study.grid.means import as_published
from curvecast.study.grid.verdicts import Part, Range, judge, over, under
from curvecast.study.results import write_result
from curvecast.study.terms import METRICS
from curvecast.study.thesis.crossings import crossing_counts


@dataclass(frozen=True)
class Evidence:
    errors: Errors
    resamples: Array

    def cells(self, subject: str, metric: str, which: Array) -> Array:
        return resampled_cells(as_published(self.errors, subject, metric, which), self.resamples)

    def at(self, subject: str, metric: str, segment: int) -> Array:
        errors = self.errors
        return mean(
            self.cells(subject, metric, (errors.segments == segment) & (errors.targets == errors.anchors[-1])), 1
        )


def write_claims(
    methods: list[str],
    curves: Path,
    predictions: list[Path],
    picks: list[Path],
    higgs_curves: Path,
    higgs_predictions: list[Path],
    higgs_picks: list[Path],
    ties: str,
    draws: int,
    table: Path,
    csv: Path,
) -> None:
    thesis = load_errors(curves, methods, predictions, picks, ties)
    higgs = load_errors(higgs_curves, methods, higgs_predictions, higgs_picks, ties)
    write_result(claims(thesis, higgs, draws), table, csv)


def claims(thesis: Errors, higgs_splits: Errors, draws: int) -> pd.DataFrame:
    """`higgs_splits` has a dataset for each resample of HIGGS's splits, and the original last."""
    main = Evidence(thesis, family_resamples(thesis.families, draws))
    higgs = Evidence(higgs_splits, np.eye(len(higgs_splits.datasets), dtype=np.float32)[::-1])
    tests = (far_targets, near_targets, last_picks, mmf_errors, one_anchor, segment_724, crossing_share, recognition)
    return pd.DataFrame(judge({number: test(main) for number, test in enumerate(tests, 1)} | {9: on_higgs(higgs)}))


def far_targets(evidence: Evidence) -> list[Part]:
    far = evidence.errors.targets >= 10 * evidence.errors.segments
    return [
        Part(
            f"Far ahead, MDS beats {rival} in {_words(metric)}",
            f"MDS minus {rival}, mean over cells with target ≥ 10 × segment",
            mean(evidence.cells(f"MDS vs {rival}", metric, far), 1),
            under(0),
        )
        for metric in METRICS
        for rival in ("MMF", "Last")
    ]


def near_targets(evidence: Evidence) -> list[Part]:
    near = evidence.errors.targets <= 2 * evidence.errors.segments
    return [
        Part(
            f"Close ahead, {rival} beats MDS in {_words(metric)}",
            f"MDS minus {rival}, mean over cells with target ≤ 2 × segment",
            mean(evidence.cells(f"MDS vs {rival}", metric, near), 1),
            over(0),
        )
        for rival, metric in (("MMF", "absolute_error"), ("Last", "binary_error"))
    ]


def last_picks(evidence: Evidence) -> list[Part]:
    errors = evidence.errors
    by_pair = resampled_means(errors.of("MMF vs Last", "binary_error", errors.to_last_anchor), evidence.resamples)
    return [
        Part(
            "Last picks better than MMF on every segment",
            "MMF minus Last in binary error, on the segment where it is least",
            np.fmin.reduce(mean(by_pair, 1), axis=1),
            over(0),
        ),
        Part(
            "Last picks better than MMF for about 75% of pairs",
            "Share of pairs, averaged over segments",
            mean(_share(by_pair > 0, by_pair), 1),
            Range(0.65, 0.85),
        ),
    ]


def mmf_errors(evidence: Evidence) -> list[Part]:
    difference = evidence.cells("MMF vs Last", "absolute_error", evidence.errors.segments > evidence.errors.anchors[0])
    statement = "MMF beats Last in absolute error nearly everywhere"
    return [
        Part(statement, "Share of the cells with two anchors or more", _share(difference < 0, difference), Range(0.9))
    ]


def one_anchor(evidence: Evidence) -> list[Part]:
    def at_16(subject: str, metric: str) -> Array:
        return evidence.at(subject, metric, 16)

    return [
        Part(
            "From one anchor MDS errs by about 0.1",
            "Absolute error at segment 16",
            at_16("MDS", "absolute_error"),
            Range(0.08, 0.12),
        ),
        Part("From one anchor MDS's risk is under 0.015", "Risk at segment 16", at_16("MDS", "risk"), under(0.015)),
        *(
            Part(
                f"On small segments MDS picks 5 to 10 points better than {rival}",
                f"{rival} minus MDS in binary error at segment 16",
                at_16(f"{rival} vs MDS", "binary_error"),
                Range(0.05, 0.10),
            )
            for rival in ("MMF", "Last")
        ),
        Part(
            "On small segments Last errs on over 30% of pairs",
            "Binary error at segment 16",
            at_16("Last", "binary_error"),
            over(0.3),
        ),
    ]


def segment_724(evidence: Evidence) -> list[Part]:
    return [
        Part(
            f"At segment 724, {better} picks better than {worse}",
            f"{worse} minus {better} in binary error",
            evidence.at(f"{worse} vs {better}", "binary_error", 724),
            over(0),
        )
        for better, worse in (("Last", "MDS"), ("Last", "MMF"), ("MMF", "MDS"))
    ]


def crossing_share(evidence: Evidence) -> list[Part]:
    counts = crossing_counts(evidence.errors, "Last").sum(axis=3)
    share = ratio(counts[..., 1], counts.sum(axis=2), evidence.resamples)
    with np.errstate(divide="ignore", invalid="ignore"):
        logs, index = np.log(share), np.arange(share.shape[1])
        logs, index = logs - logs.mean(axis=1, keepdims=True), index - index.mean()
        explained = (logs @ index) ** 2 / (logs**2).sum(axis=1) / (index @ index)
    return [
        Part("Under 35% of pairs cross", "Share on the segment where it is largest", share.max(axis=1), under(0.35)),
        Part(
            "The share that cross decays exponentially",
            "R² of its logarithm against the segment's index",
            explained,
            Range(0.9),
        ),
    ]


def recognition(evidence: Evidence) -> list[Part]:
    def recognised(method: str, crossed: int) -> Array:
        counts = crossing_counts(evidence.errors, method)[:, :, crossed]
        return ratio(counts[..., crossed], counts.sum(axis=2), evidence.resamples)

    crossings, segments = recognised("MMF", 1), evidence.errors.anchors[:-1]
    return [
        Part(
            "MMF recognises over 90% of non-crossings on every segment",
            "Share on the segment where it is least",
            np.fmin.reduce(recognised("MMF", 0), axis=1),
            over(0.9, digits=2),
        ),
        Part(
            "MMF recognises under 40% of crossings on most segments",
            "Share of segments",
            _share(crossings < 0.395, crossings),
            over(0.5),
        ),
        *(
            Part(
                f"At segment {segment}, MDS recognises {100 * low:.0f} to {high:.0%} of {kind}",
                "Share, to the nearest percent",
                mean(recognised("MDS", crossed)[:, segments == segment], 1),
                Range(low, high, digits=2),
            )
            for kind, crossed, low, high in (("crossings", 1, 0.45, 0.5), ("non-crossings", 0, 0.85, 0.9))
            for segment in (16, 91)
        ),
    ]


def on_higgs(evidence: Evidence) -> list[Part]:
    errors = evidence.errors
    by_segment = [
        mean(evidence.cells("MMF vs Last", "binary_error", errors.segments == s), 1) for s in errors.anchors[1:-1]
    ]
    picks = Part(
        "Last picks better than MMF on every segment but the first",
        "MMF minus Last in binary error, mean over targets, on the segment where it is least",
        np.fmin.reduce(by_segment),
        over(0),
    )
    return [
        replace(part, statement=f"HIGGS: {part.statement}")
        for part in [*far_targets(evidence), *near_targets(evidence), picks]
    ]


def _share(passing: Array, values: Array) -> Array:
    """The share along axis 1 that pass, of those that have a value."""
    return mean(np.where(np.isnan(values), np.nan, passing), 1)


def _words(metric: str) -> str:
    return metric.replace("_", " ")
