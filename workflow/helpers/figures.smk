# figures.yaml, with its defaults filled in.
from dataclasses import dataclass, field, replace

import yaml


@dataclass(frozen=True)
class Figure:
    category: str
    title: str
    caption: str
    draw: str
    scope: str = "From the {score} of {learners} on {datasets}, with targets up to {target}"
    table: str | None = None
    options: dict = field(default_factory=dict)
    resampled: bool = False
    study: str = "thesis"
    methods: tuple = THESIS_METHODS
    own: bool = False

    @property
    def options_as_json(self):
        return json.dumps(self.options | ({"draws": SETTINGS.bootstrap.draws} if self.resampled else {}))

    @property
    def settings_as_json(self):
        return recorded_for(self.study, self.methods, *(["bootstrap"] if self.resampled else []))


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
VERDICT_PAGES = {
    "claims": "Which of the thesis's claims hold",
    "poster_findings": "Which of the poster's findings hold",
}
EXAMPLES = "examples/[^/]+/[^/]+/[^/]+/[^/]+"


def example_place(name):
    """LEARNER/DATASET/SEGMENT/TARGET"""
    return FIGURES[name].options["place"] if name in FIGURES else name.removeprefix("examples/")


def figure_named(name):
    """An example is drawn as figure 4.1 is."""
    return FIGURES.get(name, FIGURES["fig4_1"])


def figures_in(*categories):
    return [f"results/{name}.pdf" for name, figure in FIGURES.items() if figure.category in categories]


def file_of(function):
    """The part of the library that holds a function of curvecast.study."""
    return Path("study", *function.split(".")[:-1]).as_posix()


def in_the_paper():
    asked = set(workflow.dag_settings.targets)
    optional = {
        "poster": ["poster_tables", "poster_findings", "poster_starts"],
        "follow_ups": [name for name, figure in FIGURES.items() if figure.category == "Follow-up studies"],
    }
    present = [
        name
        for group, names in optional.items()
        for name in names
        if asked & {group, "everything"} or Path(f"results/{name}.csv").exists()
    ]
    return ["check", "claims", "fig6_3", "fig7_1", "sensitivity", *present]
