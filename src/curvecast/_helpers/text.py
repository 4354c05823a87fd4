"""Text for people."""

from unicodedata import category

DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def printable(text: object) -> str:
    """A user's text on one line, with nothing that a terminal would obey."""
    return "".join(
        " " if category(letter) in ("Cc", "Zl", "Zp") or letter in DIRECTION_MARKS else letter for letter in str(text)
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
