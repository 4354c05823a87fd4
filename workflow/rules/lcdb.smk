from curvecast.sources.lcdb_archive import ARCHIVE

LCDB = given_file("lcdb.archive", SETTINGS.lcdb.archive) if SETTINGS.lcdb.archive else f"resources/{ARCHIVE}"


rule fetch_lcdb:
    output:
        f"resources/{ARCHIVE}",
    log:
        "results/logs/fetch_lcdb.log",
    localrule: True  # compute nodes often have no network
    conda:
        ENVIRONMENT
    params:
        run=launcher,
    shell:
        "{params.run} {log:q} fetch_lcdb {output:q}"


rule lcdb_means:
    input:
        LCDB,
    output:
        means="results/lcdb/{metric}/means.parquet",
        higgs="results/lcdb/{metric}/higgs_splits.parquet",
    log:
        "results/logs/lcdb/{metric}.log",
    conda:
        ENVIRONMENT
    threads: half_the_cores
    resources:
        **needs(1200, 5),
    params:
        run=launcher,
        code=code("lcdb_means"),
    shell:
        "{params.run} {log:q} lcdb_means {input:q} {wildcards.metric} {output:q}"
