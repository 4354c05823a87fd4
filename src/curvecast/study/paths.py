"""Learners, datasets and segments as parts of a path under results/."""

from urllib.parse import quote

ALL = "all"


def path_name(label: object) -> str:
    """A learner, dataset or segment as one safe part of a path, never mistaken for `all` or `..`."""
    text = f"{label:.15g}" if isinstance(label, float) else str(label)
    name = quote(text, safe="")
    return f"%{ord(name[0]):02X}{name[1:]}" if name == ALL or name.startswith(".") else name or "%00"
