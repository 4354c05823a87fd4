"""All of an answer on one page."""

from base64 import b64encode
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import curvecast
from curvecast._helpers.files import PathLike, write_text
from curvecast.advice.backtest import backtest, can_be_backtested
from curvecast.advice.compare import compare
from curvecast.advice.defaults import DEFAULT_LEVEL, EVEN_ODDS
from curvecast.advice.forecasting import Forecaster
from curvecast.advice.inputs import Prices, Size, Sizes, as_assurance, as_sizes
from curvecast.advice.needed import needed
from curvecast.advice.plan import plan
from curvecast.advice.predict import predict
from curvecast.advice.reference import read_inputs
from curvecast.display.paragraph import how_split, methods_paragraph
from curvecast.display.scene import USUAL_REACH, Scene
from curvecast.display.style import as_svg, page
from curvecast.exceptions import CurvecastError
from curvecast.methods.contract import Method
from curvecast.methods.table import DEFAULT_METHOD
from curvecast.metrics import Better, Metric
from curvecast.reading.objects import CurveData
from curvecast.reading.options import Columns, Where
from curvecast.wording.formats import shown_cells
from curvecast.wording.sentences import Wording

MOST_PANELS, MOST_ROWS = 12, 200
LONGEST_IN_TWO_COLUMNS = 16  # characters of a name in a legend
ON_A_PAGE = {"font.size": 11, "axes.titlesize": 12, "xtick.labelsize": 10, "ytick.labelsize": 10, "legend.fontsize": 10}


@dataclass(frozen=True, repr=False)
class Report:
    """A self-contained page. A notebook shows it, and `print` gives its answer."""

    answer: list[str]
    methods: str
    tables: dict[str, pd.DataFrame]  # by the function that gave each
    html: str
    _fragment: str

    def save(self, path: PathLike) -> None:
        write_text(self.html, path)

    def __repr__(self) -> str:
        return "\n".join(self.answer)

    def _repr_html_(self) -> str:
        return self._fragment


def report(
    data: CurveData,
    scores: ArrayLike | None = None,
    *,
    at: Sizes | None = None,
    goal: float | str | None = None,
    assurance: float | str = EVEN_ODDS,
    cost: float | str | None = None,
    worth: float | str | None = None,
    per: float | str | None = None,
    max_size: Size | None = None,
    output: PathLike | None = None,
    method: str | Method = DEFAULT_METHOD,
    level: float = DEFAULT_LEVEL,
    reference: CurveData | None = None,
    metric: str | Metric | None = None,
    better: Better | None = None,
    size: str | None = None,
    score: Columns | None = None,
    learner: str | None = None,
    dataset: str | None = None,
    train: str | None = None,
    stderr: str | None = None,
    where: Where | None = None,
    ignore: Columns | None = None,
    unit: str | None = None,
    decimal: str | None = None,
) -> Report:
    """Put the answer, its figure, its checks and a methods paragraph on one page.

    Parameters
    ----------
    data, scores
        The curves, in any form that `read_curves` takes.
    at : optional
        As for `predict`. With no question at all, the page forecasts ten times the last size.
    goal, assurance : optional
        As for `needed`.
    cost, worth, per, max_size : optional
        As for `plan`.
    output : path, optional
        Where to write the page.
    method, level, reference
        As for `predict`.
    metric, better, size, score, learner, dataset, train, stderr, where, ignore, unit, decimal : optional
        As for `read_curves`.

    Returns
    -------
    Report
        It shows itself in a notebook, and has `answer`, `methods`, `tables`, `html` and `save(path)`.

    Examples
    --------
    >>> from curvecast import report
    >>> page = report([500, 1000, 2000, 4000], [0.71, 0.78, 0.83, 0.86], goal=0.88, output="report.html")
    >>> page.answer[0][:37]
    'The model should reach 0.880 at about'
    """
    curves, similar = read_inputs(locals())
    if (cost is None) != (worth is None) or (per is not None and cost is None):
        raise CurvecastError("A plan needs both a cost and a worth. Give --cost and --worth.")
    if goal is None and as_assurance(assurance) != EVEN_ODDS:
        raise CurvecastError("An assurance is the chance of reaching a goal. Give --goal too.")
    if at is None and goal is None and cost is None:
        at = USUAL_REACH * curves.last_sizes.max()
    forecaster = Forecaster(method, level, similar)
    asked: dict[str, Any] = {"data": curves, "level": level, "reference": similar}
    tables, prices, largest = {}, None, None if at is None else as_sizes(at, curves).max()
    if cost is not None and worth is not None:
        prices = Prices.given(cost, worth, per, curves.metric)
        tables["plan"] = plan(cost=cost, worth=worth, per=per, max_size=max_size, method=method, **asked)
    if goal is not None:
        tables["needed"] = needed(goal=goal, assurance=assurance, max_size=max_size, method=method, **asked)
    if at is not None and largest is not None:
        if len(set(curves.dataset)) < len(curves):
            tables["compare"] = compare(at=largest, method=method, **asked)
        if "compare" not in tables or np.size(at) > 1:
            tables["predict"] = predict(at=at, method=method, **asked)
    if can_be_backtested(curves):
        tables["backtest"] = backtest(methods=[method] if forecaster.name == "last" else [method, "last"], **asked)

    first = next(iter(tables.values()))
    words = Wording(curves, level, tables["needed"]["goal"].iloc[0] if "needed" in tables else None)
    scene = replace(Scene.of(curves, forecaster, largest, first, MOST_PANELS), words=words)
    paragraph = methods_paragraph(words, forecaster, as_assurance(assurance), prices, _row_of(forecaster.name, tables))
    measured = data.attrs.get("reading", "") if isinstance(data, pd.DataFrame) else ""  # as `measure` read its rows
    made = _page(tables, scene, paragraph, [measured, first.attrs["reading"], how_split(curves)])
    if output:
        made.save(output)
    return made


def _row_of(method: str, tables: dict[str, pd.DataFrame]) -> pd.Series | None:
    if "backtest" not in tables:
        return None
    row = tables["backtest"].set_index("method").loc[method]
    return row if row["forecasts"] else None


def _page(tables: dict[str, pd.DataFrame], scene: Scene, paragraph: str, reading: list[str]) -> Report:
    answers = [table.attrs for name, table in tables.items() if name != "backtest"]
    sentences = [answer["answer"][0] for answer in answers]
    caveats = list(dict.fromkeys(caveat for answer in answers for caveat in answer["caveats"]))
    panels = scene.panels()[:MOST_PANELS]
    values = {
        "answer": sentences,
        "caveats": caveats,
        "pictures": [b64encode(as_svg(partial(_figure, scene, rows), ON_A_PAGE)).decode() for rows in panels],
        "note": scene.note,
        "drawn": sum(rows["learner"].nunique() for rows in panels),
        "curves": len(scene.words.curves),
        "tables": {name: _cells(table, scene.words) for name, table in tables.items()},
        "said": {name: table.attrs["answer"] for name, table in tables.items()},
        "reading": [line for line in reading if line],
        "methods": paragraph,
        "version": curvecast.__version__,
    }
    environment = Environment(
        loader=PackageLoader("curvecast.display"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    html, fragment = (environment.get_template(name).render(values) for name in ("page.html", "report.html"))
    return Report(sentences + caveats, paragraph, tables, html, fragment)


def _figure(scene: Scene, rows: pd.DataFrame) -> Figure:
    columns = 2 if rows["learner"].astype(str).str.len().max() <= LONGEST_IN_TWO_COLUMNS else 1
    lines = -(-(rows["learner"].nunique() + 1) // columns)
    figure = page(3.5 + 0.2 * lines, width=6.4)
    scene.draw(figure.subplots(), rows, loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=columns)
    return figure


def _cells(table: pd.DataFrame, words: Wording) -> dict[str, Any]:
    formats = words.formats(table)
    cells = shown_cells(table.drop(columns="note", errors="ignore").head(MOST_ROWS), formats)
    columns = [(name.replace("_", " "), name in formats) for name in cells]
    return {"columns": columns, "rows": cells.to_numpy().tolist(), "more": len(table) - len(cells)}
