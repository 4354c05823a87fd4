"""Fetching and converting HIGGS rows, against a server on loopback."""

import gzip
import io
import threading
import zipfile
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest
from samples import higgs_like_rows

from curvecast.exceptions import CurvecastError
from curvecast.study.sources import download as downloads
from curvecast.study.sources import higgs, higgs_download
from curvecast.study.sources.download import download

ROWS = higgs_like_rows(3000)
CUT = 3 * downloads.CHUNK


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        behaviour = server.script.pop(0) if len(server.script) > 1 else server.script[0]
        resumed = server.ranges and self.headers.get("If-Range") == server.etag
        start = int(self.headers["Range"][6:-1]) if resumed else 0
        server.starts.append(start)
        body = b"<html>Sign in</html>" if behaviour == "page" else server.content[start:]
        self.send_response(behaviour if isinstance(behaviour, int) else 206 if resumed else 200)
        self.send_header("Content-Type", "text/html" if behaviour == "page" else "application/zip")
        if server.sends_length:
            self.send_header("Content-Length", len(body))
        self.send_header("ETag", server.etag)
        self.end_headers()
        self.wfile.write(body[:CUT] if behaviour == "cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(
            script=["whole"],
            starts=[],
            ranges=True,
            sends_length=True,
            etag='"1"',
            content=ROWS,
            url=f"http://127.0.0.1:{server.server_port}/higgs.zip",
        )
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("ranges", "starts"), [(True, [0, CUT, CUT]), (False, [0, 0, 0])])
def test_a_cut_connection_is_resumed_or_restarted(server, tmp_path, ranges, starts):
    server.script, server.ranges = ["cut", 503, "whole"], ranges
    download(server.url, tmp_path / "rows", pause=0)
    assert server.starts == starts
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [ROWS]


@pytest.mark.parametrize("changed", [False, True])
def test_a_later_run_goes_on_unless_the_file_has_changed(server, tmp_path, changed):
    server.script = ["cut", 503]
    with pytest.raises(CurvecastError, match=f"after {CUT:,} bytes"):
        download(server.url, tmp_path / "rows", pause=0)
    assert not (tmp_path / "rows").exists()
    server.script = ["whole"]
    if changed:
        server.etag, server.content = '"2"', ROWS[::-1]
    download(server.url, tmp_path / "rows", pause=0)
    assert (server.starts[-1], (tmp_path / "rows").read_bytes()) == (0 if changed else CUT, server.content)


@pytest.mark.parametrize("behaviour", ["page", 404])
def test_an_error_page_is_not_data(server, tmp_path, behaviour):
    server.script = [behaviour]
    with pytest.raises(CurvecastError, match="error page"):
        download(server.url, tmp_path / "rows")
    assert not (tmp_path / "rows").exists()


def as_at_uci(rows):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("HIGGS.csv.gz", gzip.compress(rows))
    return buffer.getvalue()


@pytest.mark.parametrize(("ranges", "starts"), [(True, [0, CUT]), (False, [0, 0])])
def test_a_cut_is_noticed_where_the_server_sends_no_length(server, tmp_path, ranges, starts):
    server.script, server.ranges, server.sends_length = ["cut", "whole"], ranges, False
    server.content = as_at_uci(higgs_like_rows(4000))
    assert len(server.content) > CUT
    download(server.url, tmp_path / "higgs.zip", pause=0)
    assert server.starts == starts and (tmp_path / "higgs.zip").read_bytes() == server.content


def test_only_the_default_address_is_pinned(server, tmp_path, monkeypatch):
    server.content = as_at_uci(ROWS)
    higgs_download.fetch(server.url, tmp_path / "elsewhere" / "higgs.zip")

    member = zipfile.ZipFile(io.BytesIO(server.content)).read("HIGGS.csv.gz")
    monkeypatch.setattr(higgs_download, "HIGGS_URL", server.url)
    monkeypatch.setattr(higgs_download, "BYTES", len(member))
    with pytest.raises(CurvecastError, match="does not hold the known"):
        higgs_download.fetch(server.url, tmp_path / "default" / "higgs.zip")
    assert not list((tmp_path / "default").iterdir())

    monkeypatch.setattr(higgs_download, "SHA256", sha256(member).hexdigest())
    higgs_download.fetch(server.url, tmp_path / "default" / "higgs.zip")
    assert (tmp_path / "default" / "higgs.zip").read_bytes() == server.content


@pytest.mark.parametrize(
    ("name", "pack"), [("rows.csv", bytes), ("rows.csv.gz", gzip.compress), ("higgs.zip", as_at_uci)]
)
def test_conversion_in_blocks_keeps_every_row(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(higgs, "BLOCK_BYTES", 2**16)
    (tmp_path / name).write_bytes(pack(ROWS))
    higgs.convert(tmp_path / name, tmp_path / "rows.parquet")
    expected = np.loadtxt(io.BytesIO(ROWS), delimiter=",", dtype=np.float32)
    sample = higgs.sample_rows(tmp_path / "rows.parquet", 1, 1, 3000)
    np.testing.assert_array_equal(np.column_stack([sample.labels, sample.features]), expected)


@pytest.mark.parametrize(
    "content",
    [gzip.compress(ROWS)[:50_000], gzip.compress(b"label,a\n1,2\n"), b"<html>"],
    ids=["cut", "layout", "page"],
)
def test_a_damaged_source_leaves_no_table(tmp_path, content):
    (tmp_path / "rows.csv.gz").write_bytes(content)
    with pytest.raises(CurvecastError, match="damaged"):
        higgs.convert(tmp_path / "rows.csv.gz", tmp_path / "rows.parquet")
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv.gz"]


@pytest.mark.slow
def test_from_a_url_to_the_figures_and_on_to_a_larger_anchor(project, server):
    server.script, server.content = ["cut", "whole"], as_at_uci(ROWS * 2)

    def build(anchor):
        higgs = f"higgs={{source: '{server.url}', max_anchor: {anchor}, outer_seeds: 1, inner_seeds: 2}}"
        project.run(
            "results/fig7_1_rebuilt.pdf", "results/higgs_curves.pdf", "--config", higgs, "learners=LogR,dTre,MuNo"
        )
        return project.table("measured/higgs/fits.parquet")

    small, large = build(45), build(91)
    pd.testing.assert_frame_equal(
        small, large[large["size"] <= 45].reset_index(drop=True)
    )  # the same timings: not refitted
    assert set(project.table("fig7_1_rebuilt.csv")["target"]) == {23, 32, 45, 64, 91}
    assert set(project.table("studies/rebuilt/curves.parquet")["learner"]) == {"LogR", "dTre"}
    neighbours = set(project.table("studies/rebuilt/reference.parquet")["dataset"])
    assert len(neighbours) == 243 and not neighbours & {42769, 23512}
