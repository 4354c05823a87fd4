# Each table's function, and the fits that it needs. The finding on starts is about models of three parameters or more.
ON_POSTER = ["poster/log2", "poster/pow4"]
ON_LCDB = ["lcdb/log2", "lcdb/pow4"]
COMPLICATED = [f"lcdb/{name}" for name, model in MODELS.items() if len(model.bounds) >= 3]
POSTER_TABLES = {
    "poster_tables": {"function": "poster.tables.tables", "fits": [*ON_POSTER, *ON_LCDB]},
    "poster_starts": {"function": "poster.findings.starts_by_model", "fits": COMPLICATED},
    "poster_fit_vs_error": {"function": "poster.findings.fit_against_error", "fits": COMPLICATED},
    "poster_findings": {"function": "poster.findings.findings", "fits": ["lcdb/log2", *COMPLICATED]},
}


rule poster_fits:
    """One model, fitted from each start to the poster's 58 curves or to all of LCDB."""
    input:
        means="results/lcdb/accuracy/means.parquet",
    output:
        fits="results/poster/{scope,poster|lcdb}/{model}.parquet",
    log:
        "results/logs/poster/{scope}/{model}.log",
    conda:
        "../../envs/curvecast.yaml"
    threads: half_the_cores
    resources:
        mem_mb=per_attempt(1000),
        runtime=per_attempt(15),
    params:
        call=study_command,
        model=lambda wildcards: definition_of(wildcards.model),
        code=depends_on(
            "study/poster/fits",
            "study/training/starts",
            "methods/parametric",
            "methods/contract",
            "methods/shared",
            *LCDB_READER,
        ),
    shell:
        "{params.call} poster.fits.write_fits"
        " --means {input.means:q} --scope {wildcards.scope} --model {wildcards.model} --fits {output.fits:q}"
        " &> {log:q}"


rule poster_table:
    input:
        fits=lambda wildcards: expand("results/poster/{fits}.parquet", fits=POSTER_TABLES[wildcards.name]["fits"]),
    output:
        table="results/tables/{name}.parquet",
        csv="results/{name}.csv",
        record="results/{name}.json",
    log:
        "results/logs/{name}.table.log",
    wildcard_constraints:
        name=any_of(POSTER_TABLES),
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(10),
    params:
        call=study_command,
        function=lambda wildcards: POSTER_TABLES[wildcards.name]["function"],
        options=lambda wildcards: json.dumps(
            {} if wildcards.name == "poster_tables" else {"draws": SETTINGS.bootstrap.draws}
        ),
        settings=lambda wildcards: recorded("bootstrap") if wildcards.name != "poster_tables" else recorded(),
        code=depends_on("study/poster/tables", "study/poster/findings", "study/poster/published", *SCORING),
    shell:
        "{params.call} poster.tables.write"
        " --function {params.function} --options {params.options:q} --fits {input.fits:q}"
        " --table {output.table:q} --csv {output.csv:q} --record {output.record:q} --settings {params.settings:q}"
        " &> {log:q}"
