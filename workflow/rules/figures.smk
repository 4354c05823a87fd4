# The figures are declared in ../figures.yaml.
SCORING = (
    "study/grid",
    "study/results",
    "study/sources/families",
    "study/sources/subset",
    "methods/contract",
    "methods/shared/status",
)


rule table:
    """A figure's numbers, from the errors of a study's methods."""
    input:
        unpack(lambda wildcards: forecasts_of(FIGURES[wildcards.name].study, FIGURES[wildcards.name].methods)),
    output:
        table="results/tables/{name}.parquet",
        csv="results/{name}.csv",
    log:
        "results/logs/{name}.table.log",
    wildcard_constraints:
        name=any_of(name for name, figure in FIGURES.items() if figure.table),
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(10),
    params:
        call=study_command,
        function=lambda wildcards: FIGURES[wildcards.name].table,
        options=lambda wildcards: FIGURES[wildcards.name].options_as_json,
        methods=lambda wildcards: FIGURES[wildcards.name].methods,
        ties=SETTINGS.ties,
        code=lambda wildcards: depends_on(*SCORING, file_of(FIGURES[wildcards.name].table)),
    shell:
        "{params.call} grid.tables.write"
        " --function {params.function} --options {params.options:q} --ties {params.ties} --curves {input.curves:q}"
        " --methods {params.methods:q} --predictions {input.predictions:q} --picks {input.picks:q}"
        " --table {output.table:q} --csv {output.csv:q} &> {log:q}"


rule figure:
    input:
        table="results/tables/{name}.parquet",
        csv="results/{name}.csv",  # not read: a figure comes with its numbers
    output:
        pdf="results/{name}.pdf",
        png=report(
            "results/{name}.png",
            caption="../report/figure.rst",
            category=lambda wildcards: figure_of(wildcards).category,
            labels=lambda wildcards: {"Figure": wildcards.name, "Shows": figure_of(wildcards).title},
        ),
    log:
        "results/logs/{name}.figure.log",
    wildcard_constraints:
        name=f"{any_of(FIGURES)}|{EXAMPLES}",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        function=lambda wildcards: figure_of(wildcards).draw,
        title=lambda wildcards: figure_of(wildcards).title,
        caption=lambda wildcards: figure_of(wildcards).caption,
        code=lambda wildcards: depends_on("study/drawing", "display/style", file_of(figure_of(wildcards).draw)),
    shell:
        "{params.call} drawing.figures.draw"
        " --function {params.function} --title={params.title:q} --table {input.table:q} --pdf {output.pdf:q}"
        " --png {output.png:q} &> {log:q}"


rule verdicts_page:
    input:
        table="results/tables/{page}.parquet",
        csv="results/{page}.csv",
    output:
        page=report(
            "results/{page}.html",
            category="Verdicts",
            labels=lambda wildcards: {"Figure": wildcards.page, "Shows": PAGES[wildcards.page]},
        ),
    log:
        "results/logs/{page}.page.log",
    wildcard_constraints:
        page=any_of(PAGES),
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(400),
        runtime=per_attempt(2),
    params:
        call=study_command,
        title=lambda wildcards: PAGES[wildcards.page],
        code=depends_on("study/drawing/pages"),
    shell:
        "{params.call} drawing.pages.write_claims_page"
        " --title {params.title:q} --table {input.table:q} --page {output.page:q} &> {log:q}"
