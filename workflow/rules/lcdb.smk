DOWNLOADED_LCDB = "resources/lcdb-0.1.0.tar.gz"
LCDB = existing_file("lcdb.archive", SETTINGS.lcdb.archive) if SETTINGS.lcdb.archive else DOWNLOADED_LCDB
LCDB_READER = ("study/sources/lcdb", "study/sources/lcdb_archive", "study/sources/families", "measuring/means")


rule fetch_lcdb:
    output:
        archive=DOWNLOADED_LCDB,
    log:
        "results/logs/fetch_lcdb.log",
    localrule: True  # compute nodes often have no network
    conda:
        "../../envs/curvecast.yaml"
    params:
        call=study_command,
    shell:
        "{params.call} sources.lcdb_archive.fetch" " --destination {output.archive:q} &> {log:q}"


rule lcdb_means:
    input:
        archive=LCDB,
    output:
        means="results/lcdb/{metric}/means.parquet",
        higgs_splits="results/lcdb/{metric}/higgs_splits.parquet",
    log:
        "results/logs/lcdb/{metric}.log",
    conda:
        "../../envs/curvecast.yaml"
    threads: half_the_cores
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(5),
    params:
        call=study_command,
        code=depends_on(*LCDB_READER),
    shell:
        "{params.call} sources.lcdb.write_means"
        " --archive {input.archive:q} --metric {wildcards.metric} --means {output.means:q}"
        " --higgs-splits {output.higgs_splits:q} &> {log:q}"


rule lcdb_one_split:
    input:
        archive=LCDB,
    output:
        means="results/lcdb/{metric}/one_split.parquet",
    log:
        "results/logs/lcdb/{metric}.one_split.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(5),
    params:
        call=study_command,
        code=depends_on(*LCDB_READER),
    shell:
        "{params.call} sources.lcdb.write_one_split"
        " --archive {input.archive:q} --metric {wildcards.metric} --means {output.means:q} &> {log:q}"


rule curves:
    """A study's curves, and those that its methods may learn from."""
    input:
        means=lcdb_means_of,
        splits=higgs_fits_of,
    output:
        curves="results/studies/{study}/curves.parquet",
        reference="results/studies/{study}/reference.parquet",
    log:
        "results/logs/studies/{study}/curves.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1500),
        runtime=per_attempt(5),
    params:
        call=study_command,
        source=lambda wildcards: study_named(wildcards.study).source,
        metric=lambda wildcards: study_named(wildcards.study).settings.curves.metric,
        score=lambda wildcards: study_named(wildcards.study).settings.curves.score,
        subset=lambda wildcards: subset_of(wildcards.study),
        code=depends_on("study/sources/selection", "study/sources/subset", *LCDB_READER),
    shell:
        "{params.call} sources.selection.write_curves"
        " --means {input.means:q} --splits {input.splits:q} --source {params.source} --metric {params.metric}"
        " --score {params.score} --subset {params.subset:q} --curves {output.curves:q}"
        " --reference {output.reference:q} &> {log:q}"
