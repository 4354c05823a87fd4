"""The words of a name, however it is joined: `valAcc`, `val_acc` and `Val. Acc` are alike."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from curvecast.exceptions import unknown

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+|\d+(?:\.\d+)?|[%±↑↓]")
PHRASES = {
    r"st(andar)?d[ ._-]*err(or)?s?(?![a-z])": "stderr",
    r"st(andar)?d?[ ._-]*dev(iation)?s?(?![a-z])": "std",
    r"\+/?-|\\pm": "±",
    r"held[ _-]out|hold[ _-]out": "holdout",
}
# What trackers and JSON files put in front of a name.
NAMESPACE = re.compile(
    r"(?i)^((metrics?|params?|config|summary|results?|models|learners|data|tags)[./]|params?_)+(?=.)"
)


def word_set(*texts: str) -> frozenset[str]:
    return frozenset(" ".join(texts).split())


@lru_cache(maxsize=2**16)
def normalised(name: object) -> str:
    text = NAMESPACE.sub("", unicodedata.normalize("NFKC", str(name)).strip())
    for phrase, word in PHRASES.items():
        text = re.sub(rf"(?i)(?<![a-z])(?:{phrase})", word, text)
    return text


def words_of(name: object) -> list[str]:
    return [word.lower() for word in WORD.findall(normalised(name))]


def compact(name: object) -> str:
    return "".join(words_of(name))


def column_named(name: str, columns: Collection[Any]) -> Any:
    """As it is spelt; or else the one column that differs only in letter case; or else only in punctuation too."""
    for spelling in (str, str.casefold, compact):
        if len(matches := [column for column in columns if spelling(str(column)) == spelling(name)]) == 1:
            return matches[0]
    raise unknown("column", name, columns)
