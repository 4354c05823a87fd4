from snakemake import __version__ as snakemake_version


rule example:
    """Figure 4.1's numbers, and those of results/examples/LEARNER/DATASET/SEGMENT/TARGET.pdf."""
    input:
        reference="results/studies/thesis/reference.parquet",
        compiled=ancient("results/cache/compiled"),
    output:
        table="results/tables/{name}.parquet",
        csv="results/{name}.csv",
    log:
        "results/logs/{name}.table.log",
    wildcard_constraints:
        name=f"fig4_1|{EXAMPLES}",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(800),
        runtime=per_attempt(5),
    params:
        call=study_command,
        methods=json.dumps({method: method_named("thesis", method) for method in THESIS_METHODS}),
        place=lambda wildcards: example_place(wildcards.name),
        model=definition_of("mmf4"),
        code=depends_on(
            "study/thesis/example",
            "study/results",
            "study/sources/subset",
            "methods/contract",
            "methods/shared",
            "methods/last",
            "methods/mds",
            "methods/parametric",
        ),
    shell:
        "{params.call} thesis.example.write_example"
        " --reference {input.reference:q} --methods {params.methods:q} --place={params.place:q}"
        " --table {output.table:q} --csv {output.csv:q} &> {log:q}"


# Every cell of the thesis's methods, and of those in the setting `methods`.
use rule table as scores with:
    input:
        unpack(lambda wildcards: forecasts_of(wildcards.study, [*THESIS_METHODS, *SETTINGS.methods])),
    output:
        table="results/tables/studies/{study}/scores.parquet",
        csv="results/studies/{study}/scores.csv",
    log:
        "results/logs/studies/{study}/scores.table.log",
    params:
        function="grid.means.scores",
        options=json.dumps({}),
        methods=[*THESIS_METHODS, *SETTINGS.methods],
        ties=lambda wildcards: study_named(wildcards.study).settings.ties,
        code=depends_on(*SCORING),


# Each method's mean over the cells.
use rule table as headline with:
    input:
        unpack(lambda wildcards: forecasts_of(wildcards.study, THESIS_METHODS)),
    output:
        table="results/tables/studies/{study}/headline.parquet",
        csv="results/studies/{study}/headline.csv",
    log:
        "results/logs/studies/{study}/headline.table.log",
    params:
        function="thesis.headline.headline",
        options=json.dumps({"draws": SETTINGS.bootstrap.draws}),
        methods=THESIS_METHODS,
        ties=lambda wildcards: study_named(wildcards.study).settings.ties,
        code=depends_on(*SCORING, "study/thesis/headline"),


rule claims:
    input:
        **forecasts_of("thesis", THESIS_METHODS),
        **forecasts_of("higgs_splits", THESIS_METHODS, prefix="higgs_"),
    output:
        table="results/tables/claims.parquet",
        csv="results/claims.csv",
    log:
        "results/logs/claims.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        methods=THESIS_METHODS,
        ties=SETTINGS.ties,
        draws=SETTINGS.bootstrap.draws,
        code=depends_on(*SCORING, "study/thesis/claims", "study/thesis/crossings"),
    shell:
        "{params.call} thesis.claims.write_claims"
        " --ties {params.ties} --draws {params.draws} --curves {input.curves:q} --methods {params.methods:q}"
        " --predictions {input.predictions:q} --picks {input.picks:q} --higgs-curves {input.higgs_curves:q}"
        " --higgs-predictions {input.higgs_predictions:q} --higgs-picks {input.higgs_picks:q}"
        " --table {output.table:q} --csv {output.csv:q} &> {log:q}"


# The same under another reading of the thesis.
use rule claims as variant_claims with:
    input:
        unpack(lambda wildcards: forecasts_of(f"thesis-{wildcards.variant}", THESIS_METHODS)),
        unpack(lambda wildcards: forecasts_of(f"higgs_splits-{wildcards.variant}", THESIS_METHODS, prefix="higgs_")),
    output:
        table="results/tables/studies/thesis-{variant}/claims.parquet",
        csv="results/studies/thesis-{variant}/claims.csv",
    log:
        "results/logs/studies/thesis-{variant}/claims.table.log",
    params:
        ties=lambda wildcards: study_named(f"thesis-{wildcards.variant}").settings.ties,


rule sensitivity_table:
    input:
        headlines=[
            "results/tables/studies/thesis/headline.parquet",
            *expand("results/tables/studies/thesis-{variant}/headline.parquet", variant=list(VARIANTS)),
        ],
        claims=[
            "results/tables/claims.parquet",
            *expand("results/tables/studies/thesis-{variant}/claims.parquet", variant=list(VARIANTS)),
        ],
    output:
        table="results/tables/sensitivity.parquet",
        csv="results/sensitivity.csv",
    log:
        "results/logs/sensitivity.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        readings=["as_published", *VARIANTS],
        code=depends_on(*SCORING, "study/thesis/headline"),
    shell:
        "{params.call} thesis.headline.write_sensitivity"
        " --readings {params.readings} --headlines {input.headlines:q} --claims {input.claims:q}"
        " --table {output.table:q} --csv {output.csv:q} &> {log:q}"


rule provenance:
    input:
        inputs=[LCDB, LIBRARY / "study" / "sources" / "families.csv"],
    output:
        page=report(
            "results/provenance.html", category="Provenance", labels={"Page": "Settings, versions and checksums"}
        ),
    log:
        "results/logs/provenance.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(400),
        runtime=per_attempt(2),
    params:
        call=study_command,
        settings=lambda wildcards: SETTINGS.model_dump_json(),
        versions=json.dumps({"curvecast": curvecast.__version__, "snakemake": snakemake_version}),
        code=depends_on("study/provenance", "study/drawing/pages"),
    shell:
        "{params.call} provenance.write_page"
        " --settings {params.settings:q} --versions {params.versions:q} --inputs {input.inputs:q}"
        " --page {output.page:q} &> {log:q}"
