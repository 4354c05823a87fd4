rule own_sample:
    input:
        rows=lambda wildcards: existing_file("own.rows", OWN_TABLES[wildcards.table]),
    output:
        sample="results/measured/{table,own-[^/]+}/sample.joblib",
    log:
        "results/logs/measured/{table}/sample.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=lambda wildcards, input, attempt: attempt * int(800 + 12 * input.size_mb),
        runtime=per_attempt(20),
    params:
        call=study_command,
        label=lambda wildcards: SETTINGS.own.rows[OWN_TABLES[wildcards.table]],
        outer_seeds=SETTINGS.own.outer_seeds,
        inner_seeds=SETTINGS.own.inner_seeds,
        max_anchor=SETTINGS.own.max_anchor,
        source=lambda wildcards: size_and_date(OWN_TABLES[wildcards.table]),
        code=depends_on("study/sources/own_rows", "measuring", "reading"),
    shell:
        "{params.call} sources.own_rows.write_sample"
        " --rows={input.rows:q} --label={params.label:q} --outer-seeds {params.outer_seeds}"
        " --inner-seeds {params.inner_seeds} --max-anchor {params.max_anchor} --sample {output.sample:q} &> {log:q}"


rule own_curves:
    """From a file of curves, or from the fits on tables of rows."""
    input:
        file=own_curves_file,
        fits=expand("results/measured/{table}/fits.parquet", table=list(OWN_TABLES)),
    output:
        curves="results/studies/{study,own(-[^/]+)?}/curves.parquet",
        reference="results/studies/{study,own(-[^/]+)?}/reference.parquet",
    log:
        "results/logs/studies/{study}/curves.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(2000),
        runtime=per_attempt(10),
    params:
        call=study_command,
        metric=lambda wildcards: SETTINGS.own.metric or "",
        k=SETTINGS.mds.k,
        subset=lambda wildcards: subset_of(wildcards.study),
        source=size_and_date(SETTINGS.own.curves),
        code=depends_on(
            "study/sources/own",
            "study/sources/subset",
            "reading",
            "measuring/means",
            "methods/mds/reference",
            "data/lcdb_curves",
        ),
    shell:
        "{params.call} sources.own.write_curves"
        " --file {input.file:q} --fits {input.fits:q} --metric {params.metric:q} --k {params.k}"
        " --subset {params.subset:q} --curves {output.curves:q} --reference {output.reference:q} &> {log:q}"


ruleorder: own_curves > curves
