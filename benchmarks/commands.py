"""Each question about curves through the command line and through Python, on small and large files."""

import sys
import tempfile
from pathlib import Path

from samples import power_laws

from benchmarks.timing import CURVECAST, beside, cost_in_python, cost_of, median
from curvecast._helpers.files import DATA
from tools.pages import ROOT, markdown

SMALL = DATA / "example.csv"
QUESTIONS = {
    "predict": {"at": 50_000},
    "needed": {"goal": 0.9},
    "plan": {"cost": 0.1, "worth": 500},
    "compare": {"at": 50_000},
    "backtest": {},
}
# What people do without curvecast: a power law for each curve, and no interval.
BY_HAND = """
import contextlib, sys, pandas as pd
from scipy.optimize import curve_fit

table, law = pd.read_csv(sys.argv[1]), lambda n, a, b, c: a - b * n**-c
for name, curve in table.groupby(list(table.columns.intersection(["dataset", "learner"]))):
    with contextlib.suppress(RuntimeError):
        print(name, law(50_000, *curve_fit(law, curve["size"], curve["accuracy"], (0.9, 1, 0.5))[0]))
"""


def command(question, file, **more):
    options = [word for name, value in (QUESTIONS.get(question, {}) | more).items() for word in (f"--{name}", value)]
    return cost_of(CURVECAST, question, file, *options)


def function(question, file, **more):
    call = f"curvecast.{question}(table, **{QUESTIONS.get(question, {}) | more})"
    return cost_in_python(f"table = pd.read_csv({str(SMALL)!r}); {call}; table = pd.read_csv({str(file)!r})", call)


def start_up():
    peers = {"`import pandas, scipy.optimize`": ["import pandas, scipy.optimize"], "`curve_fit`": [BY_HAND, SMALL]}
    runs = [
        (command("predict", SMALL), *(cost_of(sys.executable, "-c", *peer) for peer in peers.values()))
        for _ in range(7)
    ]
    ours, *theirs = map(median, zip(*runs, strict=True))
    notes = "<br>".join(beside(ours, cost, name) for name, cost in zip(peers, theirs, strict=True))
    return "`predict`, 3 curves", ours, function("predict", SMALL), notes


def awkward_shapes(folder):
    wide = power_laws(2000, learners=2000).pivot(index="size", columns="learner", values="accuracy")
    wide.add_prefix("net ").to_csv(folder / "wide.csv")
    stray = ROOT / "tests/inputs/curves/a_stray_cell.xlsx"
    return [
        ("`predict`, 2,000 curves side by side", command("predict", folder / "wide.csv", format="csv"), "", ""),
        ("refusing a sheet with a stray far cell", cost_of(CURVECAST, "predict", stray, "--at", 9, status=2), "", ""),
    ]


def run():
    command("backtest", SMALL)  # compiles the kernels, once for each machine
    rows = [start_up()]
    with tempfile.TemporaryDirectory() as folder:
        files = {3: SMALL, **{count: Path(folder, f"{count}.csv") for count in (10_000, 100_000)}}
        for count in (10_000, 100_000):
            power_laws(count).to_csv(files[count], index=False)
        by_hand = cost_of(sys.executable, "-c", BY_HAND, files[10_000])
        cases = [(question, count, {}) for question in QUESTIONS for count in (3, 10_000)][1:]
        cases += [("predict", 100_000, {}), *(("predict", 10_000, {"method": name}) for name in ("mds", "mmf", "pow3"))]
        for question, count, more in cases:
            ours = command(question, files[count], format="csv", **more)
            peer = beside(ours, by_hand, "`curve_fit`") if (question, count) == ("predict", 10_000) else ""
            label = f"`{' --method '.join([question, *more.values()])}`, {count:,} curves"
            rows.append((label, ours, function(question, files[count], **more), peer))
        for suffix, writer in {"xlsx": "to_excel", "json": "to_json", "parquet": "to_parquet"}.items():
            getattr(power_laws(10_000), writer)(file := Path(folder, f"curves.{suffix}"))
            rows.append((f"`predict`, 10,000 curves in {suffix}", command("predict", file, format="csv"), "", ""))
        rows += awkward_shapes(Path(folder))
        for count in (3, 10_000):
            cost = command("predict", files[count], plot=f"{folder}/plot.png")
            drawing = f"curvecast.plot({str(files[count])!r}, at=50_000).figure.savefig('{folder}/plot.png')"
            python = cost_in_python("curvecast.plot; import matplotlib.pyplot", drawing) if count == 3 else ""
            rows.append((f"`predict --plot`, {count:,} curves", cost, python, ""))
        power_laws(10, learners=10).to_csv(ten := Path(folder, "ten.csv"), index=False)
        asked = QUESTIONS["predict"] | QUESTIONS["needed"] | QUESTIONS["plan"] | {"output": f"{folder}/report.html"}
        for count, file in {10: ten, 10_000: files[10_000]}.items():
            costs = command("report", file, **asked), function("report", file, **asked)
            rows.append((f"`report` of every question, {count:,} curves", *costs, ""))
        past = power_laws(1000, seed=8)
        past.assign(dataset=-1 - past["dataset"]).to_csv(reference := Path(folder, "past.csv"), index=False)
        for count in (3, 10_000):
            cost = command("predict", files[count], format="csv", reference=reference)
            python = function("predict", files[count], reference=str(reference))
            rows.append((f"`predict`, {count:,} curves and a reference of 1,000", cost, python, ""))
    return markdown(["question", "command line", "Python, once imported", "time beside peers"], rows)
