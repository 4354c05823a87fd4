"""Files are written whole or not at all, and damage is noticed."""

import os

import pandas as pd
import pytest

from curvecast._helpers.files import atomic, read_table, write_table
from curvecast.exceptions import CurvecastError


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "table").write_text("old")
    with pytest.raises(OSError, match="full"), atomic(tmp_path / "table") as scratch:
        scratch.write_text("ne")
        raise OSError("full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_table_that_is_cut_short_is_refused(tmp_path):
    write_table(pd.DataFrame({"value": [0.12, 0.5]}), path := tmp_path / "table.parquet")
    os.truncate(path, path.stat().st_size - 1)
    with pytest.raises(CurvecastError, match=r"table\.parquet is damaged"):
        read_table(path)
