"""The other fields' sources."""

import os
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pandas as pd
import pytest

from curvecast import CurvecastError
from curvecast.study.sources.fields.catalogue import SOURCES
from curvecast.study.sources.fields.fetch import fetch, pins_of
from curvecast.study.sources.fields.tables import KEYS, load_source

NAME, CONTENT = "owner/repository/0123/d=1+2.csv", b"size,score\n"
PINS = {NAME: sha256(CONTENT).hexdigest()}


@pytest.fixture(params=["folder", "address"])
def mirror(request, tmp_path):
    (tmp_path / "mirror" / NAME).parent.mkdir(parents=True)
    (tmp_path / "mirror" / NAME).write_bytes(CONTENT)
    if request.param == "folder":
        yield str(tmp_path / "mirror")
        return
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    ) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_files_are_checked_and_kept(mirror, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(CurvecastError, match="sha256 is wrong"):
        fetch({NAME: "0" * 64}, mirror, tmp_path / "cache")
    assert not (tmp_path / "cache" / NAME).exists()
    assert fetch(PINS, mirror, tmp_path / "cache")[0].read_bytes() == CONTENT
    (tmp_path / "mirror" / NAME).unlink()
    assert fetch(PINS, mirror, tmp_path / "cache")[0].read_bytes() == CONTENT
    with pytest.raises(CurvecastError, match=r"Cannot fetch .*fields\.mirror"):
        fetch(PINS, mirror, tmp_path / "empty")


@pytest.mark.parametrize("source", SOURCES)
def test_every_file_is_pinned_to_a_commit(source):
    assert {(len(name.split("/")[2]), len(digest)) for name, digest in pins_of(source).items()} == {(40, 64)}


def test_short_curves_and_zero_shot_points_are_left_out(tmp_path):
    rows = ["config name,0,10,20,40,80,160,size,family", "whole,9,5,4,3,2,1,7,f", "short,9,5,4,3,2,,7,f"]
    (tmp_path / "task.csv").write_text("\n".join(rows))
    runs = load_source("lin_finetune", [tmp_path / "task.csv"])
    assert runs[KEYS].drop_duplicates().to_numpy().tolist() == [["loss", "task", "whole"]]
    assert runs[["size", "score"]].to_numpy().tolist() == [[10, 5], [20, 4], [40, 3], [80, 2], [160, 1]]


@pytest.mark.skipif("FIELDS_DATA" not in os.environ, reason="FIELDS_DATA names a folder with raw/ and curves/")
@pytest.mark.parametrize("source", SOURCES)
def test_a_loader_agrees_with_an_independent_conversion(source, tmp_path):
    folder = Path(os.environ["FIELDS_DATA"])
    ours = load_source(source, fetch(pins_of(source), str(folder / "raw"), tmp_path)).drop(columns="seen")
    theirs = pd.read_csv(folder / "curves" / f"{source}.csv.gz", dtype={"learner": str})[ours.columns]
    theirs = theirs.sort_values([*KEYS, "size"], kind="stable", ignore_index=True)
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-5)
