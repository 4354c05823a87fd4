"""What a name says of the numbers under it: their metric, which rows they were scored on, and whose they are.

A name only proposes. The steps that use it check it against the other names and against the values.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from curvecast.metrics import Better, Metric
from curvecast.reading.known_metrics import KNOWN
from curvecast.reading.words import WORD, normalised, word_set

TRAIN, UNSAID, VALIDATION, TEST = range(4)  # the side that was scored; the highest is used
SIDES = {
    **dict.fromkeys(word_set("train training"), TRAIN),
    **dict.fromkeys(word_set("val valid validation dev cv holdout eval evaluation resampling oob"), VALIDATION),
    **dict.fromkeys(word_set("test testing"), TEST),
}
STATISTICS = {
    **dict.fromkeys(word_set("mean means avg average median"), "mean"),
    **dict.fromkeys(word_set("stderr se sem"), "stderr"),
    **dict.fromkeys(word_set("std stdv sd var variance ci iqr"), "spread"),
    **dict.fromkeys(word_set("min max lower upper low high"), "bound"),
}
REPEATS = word_set("fold folds kfold split seed seeds run repeat rep repetition replicate replication trial resample")
GENERIC = word_set("score scores value values performance metric result estimate")
PERCENT = word_set("% percent pct percentage")
VARIANTS = word_set("macro micro weighted samples ovo ovr top best final")  # they make another metric of the same kind
FILLERS = word_set("in on set db")
ARROWS: dict[str, Better] = {"↑": "higher", "↓": "lower"}
MOST_WORDS = 6  # in a metric's name


@dataclass(frozen=True)
class Name:
    """`subject` is what is left: in `forest accuracy`, the learner. A name is *whole* if nothing is."""

    text: str
    key: str = ""  # into KNOWN
    variant: str = ""
    negated: bool = False
    percent: bool = False
    arrow: Better | None = None
    side: int = UNSAID
    statistic: str = ""
    inline: str = ""  # the statistic that follows a ± in each cell
    repeat: str = ""
    subject: str = ""

    @property
    def metric(self) -> Metric | None:
        return KNOWN.get(self.key)

    @property
    def measure(self) -> str:
        """The metric with its variant; empty for a score that does not say."""
        return f"{self.metric.name} {self.variant}".strip() if self.metric else ""

    @property
    def is_main(self) -> bool:
        """A score itself, and not its spread or its training score."""
        return self.side != TRAIN and self.statistic in ("", "mean")

    def literally(self) -> "Name":
        """As a learner's name, whose words mean nothing: `SE-ResNet`, `Self-Training`."""
        return parse(self.text, literal=True) if self.key else Name(self.text, subject=normalised(self.text))


@lru_cache(maxsize=2**16)
def parse(text: str, literal: bool = False) -> Name:
    """Find the longest run of words that is a known metric. Then take qualifiers off next to it, and off both ends."""
    plain = re.sub(r"(?i)[(\[](higher|lower) is better[)\]]", _as_arrow, normalised(text))
    found = list(WORD.finditer(plain))
    words = [word[0].lower() for word in found]
    start, end = _metric_span(words)
    name, left = Name(text, key="".join(words[start:end])), set(range(len(words))) - set(range(start, end))
    walks = [range(end, len(words)), range(start - 1, -1, -1)] if name.key else []
    for place, walk in enumerate([] if literal else [*walks, range(len(words) - 1, -1, -1), range(len(words))]):
        for at in filter(left.__contains__, walk):
            qualified = _qualified(name, words, at, beside_metric=place < len(walks), follows_metric=at >= end)
            if qualified is None:
                break
            name = qualified
            left.remove(at)
    runs = [at for at in sorted(left) if at - 1 not in left], [at for at in sorted(left) if at + 1 not in left]
    subject = " ".join(plain[found[first].start() : found[last].end()] for first, last in zip(*runs, strict=True))
    return replace(name, subject=subject if words else plain)


def _as_arrow(hint: re.Match[str]) -> str:
    return "↑" if hint[1].lower() == "higher" else "↓"


def _metric_span(words: list[str]) -> tuple[int, int]:
    spans = [(start, end) for end in range(len(words), 0, -1) for start in range(max(0, end - MOST_WORDS), end)]
    known = [(start, end) for start, end in spans if "".join(words[start:end]) in KNOWN]
    # `top 1` is an accuracy only where nothing else names the metric.
    return max(known, key=lambda span: (not words[span[0]].startswith("top"), span[1] - span[0]), default=(0, 0))


def _qualified(name: Name, words: list[str], at: int, beside_metric: bool, follows_metric: bool) -> Name | None:
    """The name with this word's meaning added; None if it has none."""
    word, before, after = words[at], words[at - 1] if at else "", words[at + 1] if at + 1 < len(words) else ""
    if word[0].isdigit() and before in REPEATS | {"cv"}:
        return replace(name, repeat=f"{name.repeat} {before} {word}".strip())
    if word in REPEATS and after[:1].isdigit():
        return replace(name, repeat=name.repeat or f"{word} {after}")
    if word in STATISTICS and "±" in words[:at]:
        return replace(name, inline=STATISTICS[word])
    if word in STATISTICS:
        return replace(name, statistic=name.statistic if word == "mean" and name.statistic else STATISTICS[word])
    if word in SIDES:
        return replace(name, side=SIDES[word])
    if word in PERCENT:
        return replace(name, percent=True)
    if word in ARROWS:
        return replace(name, arrow=ARROWS[word])
    if word in ("neg", "negative") and at < len(words) - 1:
        return replace(name, negated=True)
    if beside_metric and (word in VARIANTS or (word[0].isdigit() and (follows_metric or before == "top"))):
        return replace(name, variant=(f"{name.variant} {word}" if follows_metric else f"{word} {name.variant}").strip())
    return name if word in GENERIC or word == "±" or (beside_metric and word in FILLERS) else None
