from curvecast.sources.lcdb_archive import ARCHIVE

LCDB = given_file("lcdb.archive", SETTINGS.lcdb.archive) if SETTINGS.lcdb.archive else f"resources/{ARCHIVE}"


rule fetch_lcdb:
    localrule: True  # compute nodes often have no network
    output:
        f"resources/{ARCHIVE}",
    log:
        "results/logs/fetch_lcdb.log",
    conda:
        ENVIRONMENT
    shell:
        RUN + "fetch_lcdb {output:q}"


rule lcdb_means:
    input:
        LCDB,
    output:
        means="results/lcdb/{metric}/means.parquet",
        higgs="results/lcdb/{metric}/higgs_splits.parquet",
    log:
        "results/logs/lcdb/{metric}.log",
    threads: half_the_cores
    conda:
        ENVIRONMENT
    resources:
        **needs(1200, 5),
    params:
        code=code("lcdb_means"),
    shell:
        RUN + "lcdb_means {input:q} {wildcards.metric} {output:q}"
