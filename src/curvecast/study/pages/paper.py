"""The reproduction as a short paper. Every number in it comes from a table."""

from pathlib import Path

import pandas as pd

from curvecast._helpers.files import read_table, write_text
from curvecast.study.pages.rendering import render
from curvecast.study.results import read_record
from curvecast.study.terms import LEARNER_NAMES, READINGS


def write_paper(tables: list[Path], records: list[Path], pictures: list[Path], page: Path) -> None:
    """Each file is named after its result. A section whose results are not among them is left out."""
    results = {path.stem: read_table(path) for path in tables}
    made = {path.stem: read_record(path) for path in records}
    summaries = {name: summarise(results[name]) for name, summarise in SUMMARIES.items() if name in results}
    values = {
        "title": "[Re] Comparing learning curve extrapolation methods in different contexts",
        "results": results,
        "summaries": summaries,
        "records": made,
        "pictures": {path.stem: path for path in pictures},
        "changed": {key: value for record in made.values() for key, value in record["changed"].items()},
    }
    write_text(render("paper.html", **values), page)


def _agreement(check: pd.DataFrame) -> pd.DataFrame:
    check = check.assign(deviation=(check["value"] - check["reference"]).abs())
    groups = check.groupby(["check", "tolerance"], sort=False)
    return groups.agg(numbers=("agrees", "size"), agree=("agrees", "sum"), largest=("deviation", "max")).reset_index()


def _readings(sensitivity: pd.DataFrame) -> pd.DataFrame:
    """Each reading's absolute and binary errors, and the parts whose verdict differs from the first reading's."""
    errors = sensitivity.pivot_table("value", "reading", ["metric", "method"], sort=False)
    table = errors.set_axis([f"{metric} {method}" for metric, method in errors.columns], axis=1)
    verdicts = sensitivity.dropna(subset="part").pivot(index="part", columns="reading", values="verdict")
    differs = verdicts.ne(verdicts["as_published"], axis=0) & (verdicts != "not measured")
    table["differing"] = pd.Series({reading: ", ".join(verdicts.index[differs[reading]]) for reading in verdicts})
    return table.rename(index=READINGS).reset_index()


def _poster_deviations(tables: pd.DataFrame) -> dict[str, float]:
    rows = tables[tables["optimiser"] == "lm"].dropna(subset="published")
    return (rows["share"] - rows["published"]).abs().groupby(rows["model"]).max().to_dict()


def _lead_changes(by_learner: pd.DataFrame) -> dict[str, object]:
    ratios = by_learner.groupby("learner")["lead_changes_at"].first()
    never = [LEARNER_NAMES.get(name, name) for name in ratios.index[ratios.isna()]]
    return {"learners": len(ratios), "led": ratios.count(), "median": ratios.median(), "never": never}


def _models(models: pd.DataFrame) -> dict[str, object]:
    converged = models[~models["method"].str.contains("-")]
    return {
        "chosen": models[models["chosen"]].iloc[0],
        "mmf": models[models["method"] == "MMF"].iloc[0],
        "better": converged["method"][converged["versus_mmf_upper"] < 0].tolist(),
    }


def _weights(weights: pd.DataFrame) -> dict[str, object]:
    changes = weights[(weights["metric"] == "absolute_error") & weights["method"].str.contains("-")]
    return {
        "tried": len(changes),
        "better": changes["method"][changes["change_upper"] < 0].tolist(),
        "worse": (changes["change_lower"] > 0).sum(),
        "largest": changes["change"].max(),
    }


def _winners(table: pd.DataFrame, by: str, highest: bool = False) -> list[dict[str, object]]:
    """Runs of neighbouring values of `by` in which one method is best."""
    best = table.sort_values("value", ascending=not highest).drop_duplicates(by).sort_values(by)
    run = (best["method"] != best["method"].shift()).cumsum()
    return [
        {"method": rows["method"].iloc[0], "first": rows.iloc[0], "last": rows.iloc[-1]}
        for _, rows in best.groupby(run)
    ]


SUMMARIES = {
    "check": _agreement,
    "sensitivity": _readings,
    "poster_tables": _poster_deviations,
    "by_learner": _lead_changes,
    "models": _models,
    "weights": _weights,
    "difficulty": lambda table: {measure: _winners(rows, "from") for measure, rows in table.groupby("measure")},
    "ranking": lambda table: _winners(table[table["measure"] == "rank_correlation"], "segment", highest=True),
}
