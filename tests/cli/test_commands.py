"""The command line, as a user meets it."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import load_digits
from slurm_cluster import wait_for

INPUTS = Path(__file__).parents[1] / "inputs"
CURVECAST = str(Path(sys.executable).with_name("curvecast"))
HOSTILE = 'learner,size,accuracy\n"=1+1 [bold]$x^$ \x1b[31m<b>",100,0.5\n"=1+1 [bold]$x^$ \x1b[31m<b>",200,0.6\n'


@pytest.mark.parametrize(
    ("arguments", "columns"),
    [
        (["predict", "--at", "5k", "--at", "12,800"], "dataset,learner,size,prediction,lower,upper,method"),
        (["needed", "--goal", "90"], "dataset,learner,goal,size,lower,upper,probability"),
        (
            ["plan", "--cost", "0.1", "--worth", "500"],
            "dataset,learner,size,extra,cost,gain,gain_lower,gain_upper,net,probability_pays",
        ),
        (["compare", "--at", "12800"], "dataset,learner,prediction,lower,upper,probability_best"),
        (["backtest", "--method", "last"], "method,forecasts,mean_error,worst_error,coverage,note"),
    ],
)
def test_formats_and_plots(run, arguments, columns):
    arguments = [*arguments, INPUTS / "spreadsheet.csv"]
    as_csv, as_json = (run(*arguments, "--format", style).out for style in ("csv", "json"))
    assert as_csv.splitlines()[0] == columns == ",".join(json.loads(as_json)[0])
    assert "%" not in as_csv and len(as_csv.splitlines()) == 1 + len(json.loads(as_json))
    assert run(*arguments, "--plot", "plot.png").out.rstrip().endswith(".")
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_notes_and_errors_go_to_standard_error(run):
    output = run("predict", INPUTS / "failed_fit_as_zero.csv", "--at", 6400, "--format", "csv")
    assert "row 5" in output.err and len(output.out.splitlines()) == 2
    output = run("predict", "absent.csv", "--at", 6400, status=2)
    assert (
        output.out == ""
        and output.err == "curvecast: absent.csv cannot be read: No such file or directory. Check the path.\n"
    )
    assert "unlikely" in run("needed", INPUTS / "plateau.csv", "--goal", 0.95).out


def test_names_stay_text(run):
    Path("curves.csv").write_text(HOSTILE)
    shown = run("predict", "curves.csv", "--at", 400, "--plot", "plot.svg").out
    assert "=1+1 [bold]$x^$" in shown and "\x1b" not in shown
    assert "$x^$" in Path("plot.svg").read_text() and "<b>" not in Path("plot.svg").read_text()
    assert pd.read_csv(io.StringIO(run("predict", "curves.csv", "--at", 400, "--format", "csv").out))["learner"][
        0
    ].startswith("'=1+1")


@pytest.mark.parametrize(
    "command", ["predict", "needed", "plan", "compare", "report", "backtest", "measure", "race", "reproduce", "example"]
)
def test_help_has_an_example(run, command):
    assert f"Example: curvecast {command}" in run(command, "--help").out


def test_a_killed_measurement_resumes_and_is_never_overwritten(run):
    load_digits(as_frame=True).frame.to_csv("digits.csv", index=False)
    arguments = ["measure", "digits.csv", "--label", "target", "--learner", "rFor", "--repeats", "2", "--cores", "1"]
    with subprocess.Popen([CURVECAST, *arguments]) as process:
        first = wait_for(
            lambda: "".join(path.read_text() for path in Path().glob(".*/*/*.jsonl")), "a fit"
        ).splitlines()[0]
        process.send_signal(signal.SIGKILL)
    assert not Path("digits-curves.csv").exists()

    assert "Wrote 14 fits" in run(*arguments).out
    assert (pd.read_csv("digits-curves.csv")["seconds"] - json.loads(first)["seconds"]).abs().min() < 1e-9
    assert sorted(path.name for path in Path().iterdir()) == ["digits-curves.csv", "digits.csv"]
    assert "exists" in run(*arguments, status=2).err
    assert "rFor should score 0.9" in run("predict", "digits-curves.csv", "--at", 5000).out
