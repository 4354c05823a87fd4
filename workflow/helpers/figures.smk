# figures.yaml, with its defaults filled in.
from dataclasses import dataclass, field, replace

import yaml


@dataclass(frozen=True)
class Figure:
    category: str
    title: str
    caption: str
    draw: str
    table: str | None = None
    options: dict = field(default_factory=dict)
    resampled: bool = False
    study: str = "thesis"
    methods: tuple = THESIS_METHODS
    own: bool = False

    @property
    def options_as_json(self):
        return json.dumps(self.options | ({"draws": SETTINGS.bootstrap.draws} if self.resampled else {}))


def read_figures(path):
    entries = yaml.load(Path(path).read_text(encoding="utf-8"), yaml.CSafeLoader)
    figures = {name: Figure(**entry) for name, entry in entries.items()}
    for_own_curves = {
        f"own/{name}": replace(figure, study="own", category="Your curves")
        for name, figure in figures.items()
        if figure.own
    }
    return figures | for_own_curves


FIGURES = read_figures(workflow.source_path("../figures.yaml"))
PAGES = {"claims": "Which of the thesis's claims hold", "poster_findings": "Which of the poster's findings hold"}
EXAMPLES = "examples/[^/]+/[^/]+/[^/]+/[^/]+"


def example_place(name):
    """LEARNER/DATASET/SEGMENT/TARGET"""
    return FIGURES[name].options["place"] if name in FIGURES else name.removeprefix("examples/")


def figure_of(wildcards):
    if wildcards.name in FIGURES:
        return FIGURES[wildcards.name]
    title = "{} on dataset {}, from segment {} to target {}".format(*example_place(wildcards.name).split("/"))
    return replace(FIGURES["fig4_1"], title=title)


def figures_in(*categories):
    return [f"results/{name}.pdf" for name, figure in FIGURES.items() if figure.category in categories]


def file_of(function):
    """The part of the library that holds a function of curvecast.study."""
    return Path("study", *function.split(".")[:-1]).as_posix()


def built_if_reporting():
    if not any(argument.partition("=")[0] == "--report" for argument in sys.argv):
        return []
    paths = [*expand("results/{name}.pdf", name=list(FIGURES)), *expand("results/{page}.html", page=list(PAGES))]
    return [path for path in paths if Path(path).exists()]
