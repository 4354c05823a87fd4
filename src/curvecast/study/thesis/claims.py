"""The thesis's nine claims, in parts with fixed tests. The target is the last anchor unless cells are named."""

from dataclasses import replace

import numpy as np
import pandas as pd

from curvecast._helpers.arrays import Array
from curvecast.study.grid.bootstrap import Estimate, resampled_means, sign_share_interval
from curvecast.study.grid.errors import mean
from curvecast.study.grid.verdicts import Part, Range, greatest, judge, least, over, under
from curvecast.study.terms import METRICS
from curvecast.study.thesis.evidence import Evidence

SECTIONS = {1: "6.3; conclusion", 2: "conclusion", 3: "6.2", 4: "6.2", 5: "6.2", 6: "6.1", 7: "6.4", 8: "6.4", 9: "7"}
RIVALS = ("MMF", "Last")
LARGEST_SMALL_SEGMENT = 91


def claims(lcdb: Evidence, higgs: Evidence) -> pd.DataFrame:
    tests = (far_targets, near_targets, last_picks, mmf_errors, one_anchor, segment_724, crossing_share, recognition)
    table = pd.DataFrame(judge({number: test(lcdb) for number, test in enumerate(tests, 1)} | {9: on_higgs(higgs)}))
    return table.assign(section=table["claim"].map(SECTIONS))


def far_targets(evidence: Evidence) -> list[Part]:
    times = evidence.errors.targets / evidence.errors.segments
    bands = {"10 times or more": times >= 10, "5 to 10 times": (times >= 5) & (times < 10)}
    return [
        Part(
            f"{band} ahead, MDS beats {rival} in {_words(metric)}",
            f"MDS minus {rival}, mean over those cells",
            evidence.estimate(evidence.mean(f"MDS vs {rival}", metric, cells)),
            under(0),
        )
        for band, cells in bands.items()
        for metric in METRICS
        for rival in RIVALS
    ]


def _mds_close_ahead(evidence: Evidence, rival: str, metric: str) -> Array:
    return evidence.mean(f"MDS vs {rival}", metric, evidence.errors.targets <= 2 * evidence.errors.segments)


def near_targets(evidence: Evidence) -> list[Part]:
    return [
        Part(
            f"Close ahead, {rival} beats MDS in {_words(metric)}",
            f"MDS minus {rival}, mean over cells with target ≤ 2 × segment",
            evidence.estimate(_mds_close_ahead(evidence, rival, metric)),
            over(0),
        )
        for metric in METRICS
        for rival in RIVALS
    ]


def last_picks(evidence: Evidence) -> list[Part]:
    errors, cells = evidence.errors, evidence.errors.to_last_anchor
    by_pair = resampled_means(errors.of("MMF vs Last", "binary_error", cells), evidence.resamples)
    return [
        _on_every_segment(
            "Last picks better than MMF on every segment",
            "MMF minus Last in binary error, from two anchors on",
            evidence.estimate(mean(by_pair, 1)[:, 1:]),
            errors.segments[cells][1:],
            over(0),
        ),
        Part(
            "Last picks no worse than MMF for about 75% of pairs",
            "Share of pairs, averaged over segments",
            sign_share_interval(mean(_share(by_pair >= 0, by_pair)[:, evidence.counted[cells]], 1)),
            Range(0.65, 0.85),
        ),
    ]


def mmf_errors(evidence: Evidence) -> list[Part]:
    errors = evidence.errors
    gain = evidence.cells("Last vs MMF", "absolute_error", errors.from_two_anchors)
    small = (
        errors.from_two_anchors & (errors.segments <= LARGEST_SMALL_SEGMENT) & (errors.targets == errors.anchors[-1])
    )
    return [
        Part(
            "MMF beats Last in absolute error nearly everywhere",
            "Share of the cells with two anchors or more",
            sign_share_interval(_share(gain > 0, gain)),
            Range(0.9),
        ),
        Part(
            "On small segments MMF gains 0 to 4 points on Last",
            f"Last minus MMF in absolute error, mean over segments from two anchors to {LARGEST_SMALL_SEGMENT}",
            evidence.estimate(evidence.mean("Last vs MMF", "absolute_error", small)),
            Range(0, 0.04),
        ),
    ]


def one_anchor(evidence: Evidence) -> list[Part]:
    def at_16(statement: str, subject: str, metric: str, test: Range) -> Part:
        measure = f"{subject.replace(' vs ', ' minus ')} in {_words(metric)}, at segment 16"
        return Part(statement, measure, evidence.estimate(evidence.at(subject, metric, 16)), test)

    lead = "On small segments MDS picks 5 to 10 points better than"
    return [
        at_16("From one anchor MDS errs by about 0.1", "MDS", "absolute_error", Range(0.08, 0.12)),
        at_16("From one anchor MDS's risk is under 0.015", "MDS", "risk", under(0.015)),
        *(at_16(f"{lead} {rival}", f"{rival} vs MDS", "binary_error", Range(0.05, 0.10)) for rival in RIVALS),
        at_16("On small segments Last errs on over 30% of pairs", "Last", "binary_error", over(0.3)),
    ]


def segment_724(evidence: Evidence) -> list[Part]:
    return [
        Part(
            f"At segment 724, {better} picks better than {worse}",
            f"{worse} minus {better} in binary error",
            evidence.estimate(evidence.at(f"{worse} vs {better}", "binary_error", 724)),
            over(0),
        )
        for better, worse in (("Last", "MDS"), ("Last", "MMF"), ("MMF", "MDS"))
    ]


def crossing_share(evidence: Evidence) -> list[Part]:
    share, segments = evidence.crossing_share(), evidence.errors.anchors[:-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        exponential, line = _r_squared(segments, np.log(share)), _r_squared(np.log(segments), share)
    return [
        _on_every_segment("Under 35% of pairs cross", "Share", evidence.estimate(share), segments, under(0.35)),
        Part(
            "The share that cross decays exponentially",
            "R² of an exponential in the size, minus that of a straight line in its logarithm",
            evidence.estimate(exponential - line),
            over(0),
            f"R² is {exponential[0]:.3f} for the exponential and {line[0]:.3f} for the line.",
        ),
    ]


def recognition(evidence: Evidence) -> list[Part]:
    crossings, segments = evidence.recognised("MMF", 1), evidence.errors.anchors[:-1]
    return [
        _on_every_segment(
            "MMF recognises over 90% of non-crossings on every segment",
            "Share, to the nearest percent",
            evidence.estimate(evidence.recognised("MMF", 0)),
            segments,
            over(0.9, digits=2),
        ),
        Part(
            "MMF recognises under 40% of crossings on most segments",
            "Share of segments",
            sign_share_interval(_share(crossings < 0.395, crossings)),
            over(0.5),
        ),
        *(
            Part(
                f"At segment {segment}, MDS recognises {100 * low:.0f} to {high:.0%} of {kind}",
                "Share, to the nearest percent",
                evidence.estimate(mean(evidence.recognised("MDS", crossed)[:, segments == segment], 1)),
                Range(low, high, digits=2),
            )
            for kind, crossed, low, high in (("crossings", 1, 0.45, 0.5), ("non-crossings", 0, 0.85, 0.9))
            for segment in (16, LARGEST_SMALL_SEGMENT)
        ),
    ]


def on_higgs(evidence: Evidence) -> list[Part]:
    near = [
        Part(
            f"Close ahead, Last or MMF beats MDS in {_words(metric)}",
            "MDS minus the better of the two, mean over cells with target ≤ 2 × segment",
            greatest(evidence.estimate(np.column_stack([_mds_close_ahead(evidence, r, metric) for r in RIVALS]))),
            over(0),
        )
        for metric in METRICS
    ]
    errors, segments = evidence.errors, evidence.errors.anchors[1:-1]
    by_segment = [evidence.mean("MMF vs Last", "binary_error", errors.segments == segment) for segment in segments]
    picks = _on_every_segment(
        "Last picks better than MMF on every segment but the first",
        "MMF minus Last in binary error, mean over targets",
        evidence.estimate(np.column_stack(by_segment)),
        segments,
        over(0),
    )
    return [replace(part, statement=f"HIGGS: {part.statement}") for part in [*far_targets(evidence), *near, picks]]


def _on_every_segment(statement: str, measure: str, estimates: Estimate, segments: Array, test: Range) -> Part:
    """Each segment is judged by its own interval. The worst stands for all, and the detail counts the others."""
    verdicts = pd.DataFrame(Part("", "", Estimate(*ends), test).judged() for ends in zip(*estimates, strict=True))
    failing = ", ".join(f"{size:.10g}" for size in segments[(verdicts["verdict"] == "fails").to_numpy()])
    detail = (
        f"Of {len(segments)} segments, {verdicts['reproduced'].sum()} pass and "
        f"{(verdicts['verdict'] == 'holds').sum()} hold{f'; it fails on {failing}' if failing else ''}."
    )
    worst = least(estimates) if test.high == np.inf else greatest(estimates)
    return Part(statement, f"{measure}; the worst segment", worst, test, detail)


def _r_squared(x: Array, rows: Array) -> Array:
    """Of a straight line through each row."""
    x, rows = x - x.mean(), rows - rows.mean(axis=1, keepdims=True)
    return (rows @ x) ** 2 / (rows**2).sum(axis=1) / (x @ x)


def _share(passing: Array, values: Array) -> Array:
    """The share along axis 1 that pass, of those that have a value."""
    return mean(np.where(np.isnan(values), np.nan, passing), 1)


def _words(metric: str) -> str:
    return metric.replace("_", " ")
