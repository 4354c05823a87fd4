CLAIMS = ("study/thesis/readings", "study/thesis/claims", "study/thesis/evidence", "study/thesis/crossings")


rule example:
    """Figure 4.1's numbers, and those of results/examples/LEARNER/DATASET/SEGMENT/TARGET.pdf."""
    input:
        reference="results/studies/thesis/reference.parquet",
        compiled=ancient("results/cache/compiled"),
    output:
        table="results/tables/{name}.parquet",
        csv="results/{name}.csv",
        record="results/{name}.json",
    log:
        "results/logs/{name}.table.log",
    wildcard_constraints:
        name=f"fig4_1|{EXAMPLES}",
    conda:
        environment_for("thesis", "MMF")
    resources:
        mem_mb=per_attempt(800),
        runtime=per_attempt(5),
    params:
        call=study_command,
        methods=json.dumps({method: method_named("thesis", method) for method in THESIS_METHODS}),
        place=lambda wildcards: example_place(wildcards.name),
        model=definition_of("mmf4"),
        settings=lambda wildcards: recorded("curves", "mds", "mmf"),
        code=depends_on(
            "study/thesis/example",
            "study/sources/families",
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
        " --table {output.table:q} --csv {output.csv:q} --record {output.record:q} --settings {params.settings:q}"
        " &> {log:q}"


# Every cell of the thesis's methods, and of those in the setting `methods`.
use rule table as scores with:
    input:
        unpack(lambda wildcards: forecasts_of(wildcards.study, [*THESIS_METHODS, *SETTINGS.methods])),
    output:
        table="results/tables/studies/{study}/scores.parquet",
        csv="results/studies/{study}/scores.csv",
        record="results/studies/{study}/scores.json",
    log:
        "results/logs/studies/{study}/scores.table.log",
    params:
        function="grid.means.scores",
        options=json.dumps({}),
        methods=[*THESIS_METHODS, *SETTINGS.methods],
        ties=lambda wildcards: study_named(wildcards.study).settings.ties,
        settings=lambda wildcards: recorded_for(wildcards.study, [*THESIS_METHODS, *SETTINGS.methods]),
        code=depends_on(*SCORING),


rule claims:
    input:
        **forecasts_of("thesis", THESIS_METHODS),
        **forecasts_of("higgs_jackknife", THESIS_METHODS, prefix="higgs_"),
    output:
        table="results/tables/claims.parquet",
        csv="results/claims.csv",
        record="results/claims.json",
    log:
        "results/logs/claims.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        ties=SETTINGS.ties,
        mds_scale=SETTINGS.mds.scale,
        draws=SETTINGS.bootstrap.draws,
        settings=lambda wildcards: recorded_for("thesis", THESIS_METHODS, "bootstrap"),
        code=depends_on(*SCORING, *CLAIMS),
    shell:
        "{params.call} thesis.readings.write_claims"
        " --curves {input.curves:q} --predictions {input.predictions:q} --picks {input.picks:q}"
        " --higgs-curves {input.higgs_curves:q} --higgs-predictions {input.higgs_predictions:q}"
        " --higgs-picks {input.higgs_picks:q} --ties {params.ties} --mds-scale {params.mds_scale}"
        " --draws {params.draws} --table {output.table:q} --csv {output.csv:q} --record {output.record:q}"
        " --settings {params.settings:q} &> {log:q}"


rule reading:
    """The headline numbers and the verdicts under the settings as they are, or under one variant of them."""
    input:
        unpack(lambda wildcards: forecasts_of(wildcards.study, THESIS_METHODS)),
        unpack(
            lambda wildcards: forecasts_of(
                wildcards.study.replace("thesis", "higgs_jackknife"), THESIS_METHODS, prefix="higgs_"
            )
        ),
    output:
        reading="results/studies/{study,thesis[^/]*}/reading.parquet",
    log:
        "results/logs/studies/{study}/reading.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        ties=lambda wildcards: study_named(wildcards.study).settings.ties,
        mds_scale=lambda wildcards: study_named(wildcards.study).settings.mds.scale,
        draws=SETTINGS.bootstrap.draws,
        code=depends_on(*SCORING, *CLAIMS),
    shell:
        "{params.call} thesis.readings.write_reading"
        " --curves {input.curves:q} --predictions {input.predictions:q} --picks {input.picks:q}"
        " --higgs-curves {input.higgs_curves:q} --higgs-predictions {input.higgs_predictions:q}"
        " --higgs-picks {input.higgs_picks:q} --ties {params.ties} --mds-scale {params.mds_scale}"
        " --draws {params.draws} --reading {output.reading:q} &> {log:q}"


rule sensitivity_table:
    input:
        readings=[
            "results/studies/thesis/reading.parquet",
            *expand("results/studies/thesis-{variant}/reading.parquet", variant=list(VARIANTS)),
        ],
    output:
        table="results/tables/sensitivity.parquet",
        csv="results/sensitivity.csv",
        record="results/sensitivity.json",
    log:
        "results/logs/sensitivity.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        names=["as_published", *VARIANTS],
        settings=lambda wildcards: recorded_for("thesis", THESIS_METHODS, "bootstrap"),
        code=depends_on(*SCORING, *CLAIMS),
    shell:
        "{params.call} thesis.readings.write_sensitivity"
        " --names {params.names} --readings {input.readings:q} --table {output.table:q} --csv {output.csv:q}"
        " --record {output.record:q} --settings {params.settings:q} &> {log:q}"


rule check_table:
    """Our numbers beside the reference ones."""
    input:
        scores="results/tables/studies/thesis/scores.parquet",
        crossings="results/tables/fig6_4.parquet",
        higgs="results/tables/fig7_1.parquet",
        example="results/tables/fig4_1.parquet",
    output:
        table="results/tables/check.parquet",
        csv="results/check.csv",
        record="results/check.json",
    log:
        "results/logs/check.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        settings=lambda wildcards: recorded_for("thesis", THESIS_METHODS),
        code=depends_on("study/thesis/check", "study/thesis/reference", "study/results"),
    shell:
        "{params.call} thesis.check.write_check"
        " --scores {input.scores:q} --crossings {input.crossings:q} --higgs {input.higgs:q}"
        " --example {input.example:q} --table {output.table:q} --csv {output.csv:q} --record {output.record:q}"
        " --settings {params.settings:q} &> {log:q}"


rule check:
    """Fails if any number disagrees with its reference. It has no output, so results/check.csv outlives the failure."""
    input:
        table="results/tables/check.parquet",
        csv="results/check.csv",
    log:
        "results/logs/check.log",
    localrule: True
    conda:
        "../../envs/curvecast.yaml"
    params:
        call=study_command,
    shell:
        "{params.call} thesis.check.conclude" " --table {input.table:q} &> {log:q}"
