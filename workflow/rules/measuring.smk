HIGGS_ADDRESS = urlparse(SETTINGS.higgs.source)
HIGGS_IS_REMOTE = HIGGS_ADDRESS.scheme in ("http", "https")
# Named by its address, so that another address is another download.
HIGGS_DOWNLOAD = (
    f"resources/higgs/{sha256(SETTINGS.higgs.source.encode()).hexdigest()[:8]}/{Path(HIGGS_ADDRESS.path).name}"
)


rule fetch_higgs:
    output:
        download=HIGGS_DOWNLOAD,
    log:
        "results/logs/fetch_higgs.log",
    localrule: True
    conda:
        "../../envs/curvecast.yaml"
    params:
        call=study_command,
        url=SETTINGS.higgs.source,
    shell:
        "{params.call} sources.higgs_download.fetch"
        " --url {params.url:q} --destination {output.download:q} &> {log:q}"


rule higgs_rows:
    input:
        source=lambda wildcards: (
            HIGGS_DOWNLOAD if HIGGS_IS_REMOTE else existing_file("higgs.source", SETTINGS.higgs.source)
        ),
    output:
        rows="results/measured/higgs/rows.parquet",
    log:
        "results/logs/measured/higgs/rows.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(800),
        runtime=per_attempt(20),
    params:
        call=study_command,
        source=None if HIGGS_IS_REMOTE else size_and_date(SETTINGS.higgs.source),
        code=depends_on("study/sources/higgs", "measuring/sample"),
    shell:
        "{params.call} sources.higgs.convert" " --source={input.source:q} --destination {output.rows:q} &> {log:q}"


rule higgs_sample:
    """Split the rows once, and keep only those that some fit needs."""
    input:
        rows="results/measured/higgs/rows.parquet",
    output:
        sample="results/measured/higgs/sample.joblib",
    log:
        "results/logs/measured/higgs/sample.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1500),
        runtime=per_attempt(20),
    params:
        call=study_command,
        outer_seeds=SETTINGS.higgs.outer_seeds,
        inner_seeds=SETTINGS.higgs.inner_seeds,
        max_anchor=SETTINGS.higgs.max_anchor,
        code=depends_on("study/sources/higgs", "measuring/sample"),
    shell:
        "{params.call} sources.higgs.write_sample"
        " --rows {input.rows:q} --outer-seeds {params.outer_seeds} --inner-seeds {params.inner_seeds}"
        " --max-anchor {params.max_anchor} --sample {output.sample:q} &> {log:q}"


rule fit_batch:
    """Fits go into a journal beside the sample as they end. It is no output, so a rerun or a larger plan keeps them."""
    input:
        sample="results/measured/{table}/sample.joblib",
    output:
        fits="results/measured/{table}/batches/{batch,[0-9]+}.parquet",
    log:
        "results/logs/measured/{table}/batches/{batch}.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=batch_memory,
        runtime=batch_minutes,
    params:
        call=study_command,
        plan=lambda wildcards: json.dumps(plan_of(wildcards.table)),
        time_limit=lambda wildcards: measuring_settings(wildcards.table).time_limit,
        dataset=lambda wildcards: unquote(wildcards.table.removeprefix("own-")),
        code=depends_on("study/sources/measured", "study/sources/batches", "measuring", "reading"),
    shell:
        "{params.call} sources.measured.write_batch"
        " --sample {input.sample:q} --plan {params.plan:q} --batch {wildcards.batch}"
        " --time-limit {params.time_limit} --dataset={params.dataset:q} --fits {output.fits:q} &> {log:q}"


rule fits:
    input:
        batches=lambda wildcards: expand(
            rules.fit_batch.output.fits, table=wildcards.table, batch=range(len(batches_of(wildcards.table)))
        ),
    output:
        fits="results/measured/{table}/fits.parquet",
    log:
        "results/logs/measured/{table}/fits.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        code=depends_on("study/sources/measured", "study/sources/batches", "measuring", "reading"),
    shell:
        "{params.call} sources.measured.join_batches" " --batches {input.batches:q} --fits {output.fits:q} &> {log:q}"


rule higgs_curves_table:
    input:
        fits="results/measured/higgs/fits.parquet",
        lcdb_splits="results/lcdb/accuracy/higgs_splits.parquet",
    output:
        table="results/tables/higgs_curves.parquet",
        csv="results/higgs_curves.csv",
        record="results/higgs_curves.json",
    log:
        "results/logs/higgs_curves.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(800),
        runtime=per_attempt(5),
    params:
        call=study_command,
        settings=lambda wildcards: recorded("higgs", "learners"),
        code=depends_on("study/thesis/rebuilt", "study/results", "measuring/means"),
    shell:
        "{params.call} thesis.rebuilt.write_comparison"
        " --fits {input.fits:q} --lcdb-splits {input.lcdb_splits:q}"
        " --table {output.table:q} --csv {output.csv:q} --record {output.record:q} --settings {params.settings:q}"
        " &> {log:q}"
