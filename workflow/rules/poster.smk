# Each table's function in curvecast.study.poster.tables, and the curves that it needs fits on.
POSTER_TABLES = {
    "poster_tables": {"function": "tables", "scopes": ["poster", "lcdb"]},
    "poster_starts": {"function": "fit_quality", "scopes": ["lcdb"]},
    "poster_fit_vs_error": {"function": "fit_against_error", "scopes": ["lcdb"]},
    "poster_findings": {"function": "findings", "scopes": ["lcdb"], "options": {"draws": SETTINGS.bootstrap.draws}},
}


rule poster_fits:
    """One model, fitted in every way to the poster's 58 curves or to all of LCDB."""
    input:
        means="results/lcdb/accuracy/means.parquet",
    output:
        fits="results/poster/{scope,poster|lcdb}/{model,log2|pow4}.parquet",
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
        fits=lambda wildcards: expand(
            "results/poster/{scope}/{model}.parquet",
            scope=POSTER_TABLES[wildcards.name]["scopes"],
            model=["log2", "pow4"],
        ),
    output:
        table="results/tables/{name}.parquet",
        csv="results/{name}.csv",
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
        options=lambda wildcards: json.dumps(POSTER_TABLES[wildcards.name].get("options", {})),
        code=depends_on("study/poster/tables", "study/poster/published", *SCORING),
    shell:
        "{params.call} poster.tables.write"
        " --function poster.tables.{params.function} --options {params.options:q} --fits {input.fits:q}"
        " --table {output.table:q} --csv {output.csv:q} &> {log:q}"
