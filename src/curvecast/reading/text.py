"""A text file's cells: JSON, a Markdown table, or columns between separators or spaces."""

import csv
import io
import json
import re
from collections.abc import Iterator
from math import inf

import pandas as pd

from curvecast._helpers.dtypes import TEXT
from curvecast.exceptions import CurvecastError
from curvecast.reading.limits import Limits
from curvecast.reading.nested import flatten

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that the bytes are valid in
SNIFFED_LINES, SNIFFED_LETTERS = 60, 300
CELLS_AT_ONCE = 2**20
MARKDOWN_RULE = re.compile(r"^ *(?=.*[|+])(?=.*-)[-=|:+ ]{3,}$", re.MULTILINE)
# Terminals draw the same tables with lines.
LINES = dict.fromkeys(range(0x2500, 0x2580), "+") | str.maketrans("│┃┆║─━═", "||||---")
EMPHASIS = re.compile(r"^([*_`]+)(.+?)\1$")


def read_text(data: bytes, suffix: str, limits: Limits) -> pd.DataFrame:
    from charset_normalizer import from_bytes

    valid = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf)
    decoded = min(valid, key=lambda match: ENCODINGS.index(match.encoding), default="")
    text = str(decoded).lstrip("\ufeff").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise CurvecastError("is empty, or is not text. Export it again as CSV.")
    if suffix in (".json", ".jsonl") or re.match(r"\s*(\{|\[\s*[\[{\]])", text):
        values = list(_json_values(text))
        return flatten(values[0] if len(values) == 1 else values)
    limits.check_shape(text.count("\n"))
    lines = text[: 2**20].split("\n")[:SNIFFED_LINES]
    is_ruled = MARKDOWN_RULE.search("\n".join(lines).translate(LINES))
    return _markdown(text.translate(LINES)) if is_ruled else _delimited(text, lines, limits)


def _json_values(text: str) -> Iterator[object]:
    """One, or one for each line."""
    decoder, end, start_of_value = json.JSONDecoder(), 0, re.compile(r"\S")
    while start := start_of_value.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _markdown(text: str) -> pd.DataFrame:
    """Rules, and the prose around the table, become empty rows."""
    rows = []
    for line in text.split("\n"):
        is_row = "|" in line and not MARKDOWN_RULE.match(line)
        cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|")) if is_row else []
        rows.append([EMPHASIS.sub(r"\2", cell.strip()).replace(r"\|", "|") for cell in cells])
    return pd.DataFrame(rows, dtype=TEXT)


def _delimited(text: str, lines: list[str], limits: Limits) -> pd.DataFrame:
    sample = "\n".join(line[:SNIFFED_LETTERS] for line in lines)
    if not re.search(r"[,;\t|]", "".join(sample.strip().split("\n")[-3:])):
        return _spaced(text)
    options = {"delimiter": _separator(sample), "skipinitialspace": True}
    rows = list(csv.reader(lines, **options))  # type: ignore[arg-type]
    width = max(map(len, rows))
    limits.check_shape(0, width)
    if options["delimiter"] == ",":
        _refuse_split_numbers(rows)
    kind = object if width > text.count("\n") else TEXT  # pandas handles many columns of objects as one block
    options |= {"names": range(width), "dtype": kind, "na_filter": False, "skip_blank_lines": False}
    # In chunks, since each cell passes through a Python string, which is six times its size.
    return pd.concat(pd.read_csv(io.BytesIO(text.encode()), chunksize=CELLS_AT_ONCE // width, **options))


def _separator(sample: str) -> str:
    present = [mark for mark in ",;\t|" if mark in sample]
    if len(present) == 1:
        return present[0]
    from clevercsv import Detector  # takes an eighth of a small command's time

    dialect = Detector().detect(sample, delimiters=present)
    return (dialect and dialect.delimiter) or ","


def _refuse_split_numbers(rows: list[list[str]]) -> None:
    """`1,000` or `0,5` without quotes makes a row of numbers longer than the header, and shifts its columns."""
    is_number = re.compile(r"[-+]?[\d.]+%?").fullmatch
    header = 0
    for number, row in enumerate(rows, 1):
        if row and not any(map(is_number, row)):
            header = max(header, len(row))
        elif len(row) > header > 1 and any(map(is_number, row[header:])):
            raise CurvecastError(
                f"row {number}: it has more cells than the header, so a comma seems to stand within a number. "
                "Put such numbers in quotes, or write them without it."
            )


def _spaced(text: str) -> pd.DataFrame:
    """Columns that are aligned by spaces. Names may hold single spaces if wider gaps part the columns."""
    lines = text.split("\n")
    narrow = [[cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', line)] for line in lines]
    wide = [re.split(r" {2,}", line.strip()) if line.strip() else [] for line in lines]
    rows = wide if all(len(row) > 1 for row in wide if row) and max(map(len, wide)) < max(map(len, narrow)) else narrow
    header, *data = [row for row in rows if row]
    if {len(row) for row in data} == {len(header) + 1}:  # R and pandas print row names without a name above them
        header.insert(0, "")
    return pd.DataFrame(rows, dtype=TEXT)
