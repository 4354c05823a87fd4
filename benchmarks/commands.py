"""Each question through the command line and through Python, on small and large files."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import curvecast
from benchmarks.timing import CURVECAST, cost_of, median, timed
from curvecast.files import DATA
from tools.pages import markdown

QUESTIONS = {"predict": {"at": 50_000}, "needed": {"goal": 0.9}, "compare": {"at": 50_000}, "backtest": {}}


def generated(curves, learners=5, seed=7):
    """Six points each, at sizes that differ from dataset to dataset."""
    random, curve = np.random.default_rng(seed), np.repeat(np.arange(curves), 6)
    size = random.integers(50, 150, curves)[curve // learners] * 2 ** np.tile(np.arange(6), curves)
    score = random.uniform(0.8, 0.97, curves)[curve] - 1.5 * size ** -random.uniform(0.3, 0.6, curves)[curve]
    return pd.DataFrame(
        {
            "dataset": curve // learners,
            "learner": curve % learners,
            "size": size,
            "accuracy": (score + random.normal(0, 0.003, len(curve))).round(4),
        }
    )


def command(question, file, **more):
    options = [word for name, value in (QUESTIONS[question] | more).items() for word in (f"--{name}", value)]
    return cost_of(CURVECAST, question, file, *options)


def run():
    small = DATA / "example.csv"
    pairs = [
        (command("predict", small), cost_of(sys.executable, "-c", "import pandas, scipy.optimize")) for _ in range(7)
    ]
    ours, peer = map(median, zip(*pairs, strict=True))
    rows = [
        ("`predict`, 3 curves", f"{ours}: {ours.seconds / peer.seconds:.2f} times `import pandas, scipy.optimize`", "")
    ]
    with tempfile.TemporaryDirectory() as folder:
        files = {3: small, **{count: Path(folder, f"{count}.csv") for count in (10_000, 100_000)}}
        for count in (10_000, 100_000):
            generated(count).to_csv(files[count], index=False)
        command("backtest", small)  # compiles the kernels, once for each machine
        curvecast.backtest(small)
        cases = [(question, count, {}) for question in QUESTIONS for count in (3, 10_000)][1:]
        cases += [("predict", 100_000, {}), *(("predict", 10_000, {"method": name}) for name in ("mds", "mmf", "pow3"))]
        for question, count, more in cases:
            table, function = pd.read_csv(files[count]), getattr(curvecast, question)
            seconds = timed(lambda: function(table, **QUESTIONS[question], **more))  # noqa: B023
            label = f"`{' --method '.join([question, *more.values()])}`, {count:,} curves"
            rows.append((label, command(question, files[count], format="csv", **more), f"{seconds:.2g} s"))
        rows.append(("`predict --plot`, 3 curves", command("predict", small, plot=f"{folder}/plot.png"), ""))
    return markdown(["question", "command line", "Python, once imported"], rows)
