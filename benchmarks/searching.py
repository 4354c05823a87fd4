"""LearningCurveSearchCV beside its peers: regret against time, on twelve real tasks. It needs the extra `bench`."""

import numpy as np
from matplotlib.ticker import FuncFormatter, NullFormatter

from benchmarks.search.contestants import DEFAULT, GRID, HALVING, OURS
from benchmarks.search.runs import TASKS, all_runs, memory
from benchmarks.search.tasks import UNTOUCHED
from curvecast.display.style import MARKERS, PALETTE, page, save
from tools.pages import ROOT, fill, markdown

LONG = 60  # seconds of a grid search


def parts_of(runs):
    untouched, long = runs["task"].isin([task.name for task in UNTOUCHED]), runs["grid"] > LONG
    return {"all": runs, "untouched": runs[untouched], "over a minute": runs[long]}


def summary(runs):
    return runs.groupby(["method", "setting"], sort=False)[["regret", "share"]].mean()


def by_setting(runs):
    parts = parts_of(runs)
    summaries = [summary(part) for part in parts.values()]
    rows = [
        (
            f"{method}, {setting}".removesuffix(f", {DEFAULT}"),
            *("{:.4f}, {:.2f}".format(*one.loc[method, setting]) for one in summaries),
        )
        for method, setting in summaries[0].index
    ]
    return markdown(["search", *(f"{name} ({part['task'].nunique()} tasks)" for name, part in parts.items())], rows)


def by_task(runs):
    runs, rows = runs[runs["setting"] == DEFAULT].set_index(["task", "method"]), []
    for name, task in TASKS.items():
        cells = [
            "{:.4f}, {:.1f} s".format(*runs.loc[(name, one), ["regret", "seconds"]]) for one in (GRID, HALVING, OURS)
        ]
        grid = f"{task.model}, {len(task.candidates)}"
        rows.append((name + "*" * (task in UNTOUCHED), f"{task.rows:,}", grid, task.scoring, *cells))
    return markdown(["table", "rows", "grid, candidates", "score", "grid search", "halving", "ours"], rows)


def picture(runs):
    figure, parts = page(3.3), parts_of(runs)
    titles = {"all": "All twelve tasks", "untouched": "The six that had no part in the tuning"}
    for axes, (part, title) in zip(figure.subplots(1, 2, sharey=True), titles.items(), strict=True):
        points = summary(parts[part]).sort_values("share")
        for method, ink, marker in zip(dict.fromkeys([OURS, *runs["method"]]), PALETTE, MARKERS, strict=False):
            own = points.loc[method]
            axes.plot(own["share"], own["regret"], color=ink, marker=marker, markersize=4, label=method)
            default = own[own.index == DEFAULT]
            axes.plot(default["share"], default["regret"], "o", color=ink, markersize=10, fillstyle="none")
        axes.set(title=title, xscale="log", xlabel="Time, as a share of GridSearchCV's", xticks=[0.1, 0.2, 0.5, 1])
        axes.xaxis.set(major_formatter=FuncFormatter(lambda share, _: f"{share:g}"), minor_formatter=NullFormatter())
        axes.grid(linewidth=0.3)
    figure.axes[0].set(ylabel="Mean regret on fresh rows", ylim=(0, None))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    return figure


def run():
    runs = all_runs()
    runs["grid"] = runs["task"].map(runs[runs["method"] == GRID].set_index("task")["seconds"])
    runs["share"] = np.divide(runs["seconds"], runs["grid"])
    save(lambda: picture(runs), ROOT / "docs/figures/searching.png")
    fill("searching_by_task", by_task(runs))
    memory.clear(warn=False)
    return by_setting(runs)
