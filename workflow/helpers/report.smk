# What `snakemake --report` takes in, and how it labels each file. Labels come from the results' own records.
from curvecast.study.terms import settings_in_words

REPORTING = any(argument.partition("=")[0] == "--report" for argument in sys.argv)
ORDER = [*FIGURES, *VERDICT_PAGES]
CATEGORIES = list(dict.fromkeys(figure.category for figure in FIGURES.values()))


def category_of(name):
    """The report sorts by text, so categories and figures are numbered."""
    category = "Verdicts" if name in VERDICT_PAGES else figure_named(name).category
    return f"{CATEGORIES.index(category) + 1}. {category}"


def labels_of(name, suffix):
    record = json.loads(Path(f"results/{name}.json").read_text(encoding="utf-8"))
    return {
        "No.": f"{ORDER.index(name) + 1 if name in ORDER else len(ORDER) + 1:02}",
        "File": f"{name}{suffix}",
        "Shows": VERDICT_PAGES.get(name) or figure_named(name).title.format(**record["facts"]),
        "Settings": settings_in_words(record["changed"]) or "default",
        "Commit": record["commit"] or "unknown",
    }


def for_report(path, name=None):
    """The path has the wildcard `name`, or the name is given."""
    suffix = Path(path).suffix
    return report(
        path,
        caption="../report/figure.rst" if suffix in (".png", ".pdf") else None,
        category=lambda wildcards: category_of(name or wildcards.name),
        labels=lambda wildcards: labels_of(name or wildcards.name, suffix),
    )


def built_results():
    """Whatever exists. A table whose figure or page is not whole comes alone."""
    examples = [
        path.relative_to("results").with_suffix("").as_posix() for path in Path("results").glob("examples/*/*/*/*.csv")
    ]
    found = []
    for name in [*ORDER, *examples]:
        shown = [f"results/{name}{suffix}" for suffix in ([".html"] if name in VERDICT_PAGES else [".pdf", ".png"])]
        if Path(f"results/{name}.csv").exists() and Path(f"results/{name}.json").exists():
            found += shown if all(Path(path).exists() for path in shown) else [for_report(f"results/{name}.csv", name)]
    if Path("results/reproduction.html").exists():
        found.append(report("results/reproduction.html", category="0. The paper"))
    return found
