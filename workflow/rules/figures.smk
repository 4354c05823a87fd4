from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    """`table` names a function in curvecast.evaluation, called with `options`; `draw` one in curvecast.figures."""

    title: str
    table: str
    draw: str
    options: dict = field(default_factory=dict)
    study: str = "thesis"
    methods: tuple = THESIS_METHODS


FIGURES = {
    "fig6_3": Figure("Which method extrapolates better, by segment and target", "cells.cells", "triangles.triangles"),
}


def module_of(package, function):
    return f"{package}.{function.rpartition('.')[0]}"


def table_request(wildcards):
    figure = FIGURES[wildcards.figure]
    ties = study_named(figure.study).settings.ties
    return json.dumps({"table": figure.table, "options": figure.options, "methods": figure.methods, "ties": ties})


rule table:
    input:
        lambda wildcards: forecasts(FIGURES[wildcards.figure].study, FIGURES[wildcards.figure].methods),
    output:
        "results/{figure}.csv",
    log:
        "results/logs/{figure}.table.log",
    wildcard_constraints:
        figure="|".join(FIGURES),
    conda:
        ENVIRONMENT
    params:
        request=table_request,
        code=lambda wildcards: code("table", module_of("evaluation", FIGURES[wildcards.figure].table)),
    shell:
        RUN + "table {params.request:q} {output:q} {input:q}"


rule figure:
    input:
        "results/{figure}.csv",
    output:
        pdf="results/{figure}.pdf",
        png="results/{figure}.png",
    log:
        "results/logs/{figure}.figure.log",
    wildcard_constraints:
        figure="|".join(FIGURES),
    conda:
        ENVIRONMENT
    params:
        draw=lambda wildcards: FIGURES[wildcards.figure].draw,
        title=lambda wildcards: FIGURES[wildcards.figure].title,
        code=lambda wildcards: code("figure", module_of("figures", FIGURES[wildcards.figure].draw)),
    shell:
        RUN + "figure {params.draw} {params.title:q} {input:q} {output:q}"
