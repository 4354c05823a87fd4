from dataclasses import dataclass, field


@dataclass(frozen=True)
class Table:
    """A function in curvecast.evaluation. It gets the errors of a study's methods, or else the tables in `files`.

    `methods` may be a function that returns them, when they depend on a checkpoint.
    """

    function: str
    options: dict = field(default_factory=dict)
    study: str = "thesis"
    methods: object = THESIS_METHODS
    files: tuple = ()
    more: dict = field(default_factory=dict)  # further methods, with their files of predictions and picks

    def method_names(self):
        return () if self.files else self.methods() if callable(self.methods) else self.methods


@dataclass(frozen=True)
class Figure:
    """A function in curvecast.figures, which gets the table of the same name."""

    function: str
    title: str
    caption: str
    category: str


# By their path under results/. The other rule files fill these in.
TABLES, FIGURES = {}, {}
DRAWS = {"draws": SETTINGS.bootstrap.draws}


def add_figure(name, table, *figure):
    FIGURES[name] = Figure(*figure)
    if table:
        TABLES[name] = table


def figures_in(category):
    return [f"results/{name}.pdf" for name, figure in FIGURES.items() if figure.category == category]


def any_of(names):
    return "|".join(map(re.escape, names))


def module_of(package, function):
    return f"{package}.{function.rpartition('.')[0]}"


def table_inputs(table):
    return list(table.files) or forecasts(table.study, table.method_names()) + sum(table.more.values(), [])


def table_request(table):
    ties = None if table.files else study_named(table.study).settings.ties
    return json.dumps(
        {
            "function": table.function,
            "options": table.options,
            "methods": [*table.method_names(), *table.more],
            "ties": ties,
        }
    )
