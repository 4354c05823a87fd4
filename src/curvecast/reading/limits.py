"""How large a file may be."""

from dataclasses import dataclass

from curvecast.exceptions import CurvecastError

MOST_COLUMNS = 20_000


@dataclass(frozen=True)
class Limits:
    megabytes: int
    rows: int

    def check_size(self, size: int) -> None:
        if size > self.megabytes * 2**20:
            raise CurvecastError(f"holds more than the limit of {self.megabytes:,} MB. Split it, or take a sample.")

    def check_shape(self, rows: int, columns: int = 0) -> None:
        if rows > self.rows:
            raise CurvecastError(f"has more than the limit of {self.rows:,} rows. Split it, or take a sample.")
        if columns > MOST_COLUMNS:
            raise CurvecastError(f"has more than the limit of {MOST_COLUMNS:,} columns.")
