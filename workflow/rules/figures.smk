

include: "../functions/figures.smk"


EXAMPLES = "examples/[^/]+/[^/]+/[^/]+/[^/]+"


rule table:
    input:
        lambda wildcards: table_inputs(TABLES[wildcards.name]),
    output:
        "results/{name}.csv",
    log:
        "results/logs/{name}.table.log",
    wildcard_constraints:
        name=any_of(TABLES),
    conda:
        ENVIRONMENT
    resources:
        **needs(1600, 10),
    params:
        run=launcher,
        request=lambda wildcards: table_request(TABLES[wildcards.name]),
        code=lambda wildcards: code("table", module_of("evaluation", TABLES[wildcards.name].function)),
    shell:
        "{params.run} {log:q} table {params.request:q} {output:q} {input:q}"


# Figure 4.1's numbers, and those of results/examples/LEARNER/DATASET/SEGMENT/TARGET.pdf.
rule example:
    input:
        reference="results/studies/thesis/reference.parquet",
        compiled=ancient(rules.compile.output[0]),
    output:
        "results/{name}.csv",
    log:
        "results/logs/{name}.table.log",
    wildcard_constraints:
        name=f"fig4_1|{EXAMPLES}",
    conda:
        ENVIRONMENT
    resources:
        **needs(800, 5),
    params:
        run=launcher,
        specs=json.dumps({method: method_json("thesis", method) for method in THESIS_METHODS}),
        place=lambda wildcards: example_place(wildcards.name),
        code=code("example", "methods.parametric"),
    shell:
        "{params.run} {log:q} example {input.reference:q} {params.specs:q} {params.place:q} {output:q}"


rule figure:
    input:
        "results/{name}.csv",
    output:
        pdf="results/{name}.pdf",
        png=report(
            "results/{name}.png",
            caption="../report/figure.rst",
            category=lambda wildcards: figure_named(wildcards.name).category,
            labels=lambda wildcards: {"Figure": wildcards.name, "Shows": figure_named(wildcards.name).title},
        ),
    log:
        "results/logs/{name}.figure.log",
    wildcard_constraints:
        name=f"{any_of(FIGURES)}|{EXAMPLES}",
    conda:
        ENVIRONMENT
    resources:
        **needs(600, 5),
    params:
        run=launcher,
        function=lambda wildcards: figure_named(wildcards.name).function,
        title=lambda wildcards: figure_named(wildcards.name).title,
        caption=lambda wildcards: figure_named(wildcards.name).caption,
        code=lambda wildcards: code("figure", module_of("figures", figure_named(wildcards.name).function)),
    shell:
        "{params.run} {log:q} figure {params.function} {params.title:q} {input:q} {output:q}"
