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
        record="results/{name}.json",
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
        settings=lambda wildcards: FIGURES[wildcards.name].settings_as_json,
        code=lambda wildcards: depends_on(*SCORING, file_of(FIGURES[wildcards.name].table)),
    shell:
        "{params.call} grid.tables.write"
        " --function {params.function} --options {params.options:q} --ties {params.ties} --curves {input.curves:q}"
        " --methods {params.methods:q} --predictions {input.predictions:q} --picks {input.picks:q}"
        " --table {output.table:q} --csv {output.csv:q} --record {output.record:q} --settings {params.settings:q}"
        " &> {log:q}"


rule figure:
    input:
        table="results/tables/{name}.parquet",
        record="results/{name}.json",
        csv=for_report("results/{name}.csv"),  # not read: a figure comes with its numbers
    output:
        pdf=for_report("results/{name}.pdf"),
        png=for_report("results/{name}.png"),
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
        function=lambda wildcards: figure_named(wildcards.name).draw,
        title=lambda wildcards: figure_named(wildcards.name).title,
        scope=lambda wildcards: figure_named(wildcards.name).scope,
        caption=lambda wildcards: figure_named(wildcards.name).caption,
        code=lambda wildcards: depends_on(
            "study/drawing", "study/results", "display/style", file_of(figure_named(wildcards.name).draw)
        ),
    shell:
        "{params.call} drawing.figures.draw"
        " --function {params.function} --title {params.title:q} --scope {params.scope:q} --table {input.table:q}"
        " --record {input.record:q} --pdf {output.pdf:q} --png {output.png:q} &> {log:q}"
