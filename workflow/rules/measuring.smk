from hashlib import sha256
from urllib.parse import unquote, urlparse

from curvecast.names import anchors_up_to
from curvecast.sources.measuring.plan import all_fits, pack


include: "../functions/measuring.smk"


MEASURED = "results/measured/{table}"
HIGGS_IS_REMOTE = urlparse(SETTINGS.higgs.source).scheme in ("http", "https")
# Named by its address, so that another address is another download.
HIGGS_DOWNLOAD = f"resources/higgs/{sha256(SETTINGS.higgs.source.encode()).hexdigest()[:8]}/{Path(urlparse(SETTINGS.higgs.source).path).name}"


rule fetch_higgs:
    output:
        HIGGS_DOWNLOAD,
    log:
        "results/logs/fetch_higgs.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        run=launcher,
        url=SETTINGS.higgs.source,
    shell:
        "{params.run} {log:q} download {params.url:q} {output:q}"


rule higgs_rows:
    input:
        lambda wildcards: HIGGS_DOWNLOAD if HIGGS_IS_REMOTE else given_file("higgs.source", SETTINGS.higgs.source),
    output:
        "results/measured/higgs/rows.parquet",
    log:
        "results/logs/measured/higgs/rows.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(800, 20),
    params:
        run=launcher,
        source=None if HIGGS_IS_REMOTE else stamp(SETTINGS.higgs.source),
        code=code("higgs_rows"),
    shell:
        "{params.run} {log:q} higgs_rows {input:q} {output:q}"


# Split the rows once, and keep only those that some fit needs.
rule higgs_sample:
    input:
        rules.higgs_rows.output,
    output:
        "results/measured/higgs/sample.joblib",
    log:
        "results/logs/measured/higgs/sample.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(1500, 20),
    params:
        run=launcher,
        counts=split_counts("higgs"),
        code=code("higgs_sample"),
    shell:
        "{params.run} {log:q} higgs_sample {input:q} {output:q} {params.counts}"


# Fits go into a journal beside the sample as they end. It is no output, so a rerun or a larger plan keeps them.
rule fit_batch:
    input:
        f"{MEASURED}/sample.joblib",
    output:
        f"{MEASURED}/batches/{{batch,\\d+}}.parquet",
    log:
        "results/logs/measured/{table}/batches/{batch}.log",
    conda:
        ENVIRONMENT
    resources:
        runtime=batch_minutes,
        mem_mb=batch_memory,
    params:
        run=launcher,
        plan=lambda wildcards: json.dumps(plan(wildcards.table)),
        dataset=lambda wildcards: unquote(wildcards.table.removeprefix("own-")),
        time_limit=lambda wildcards: measuring(wildcards.table).time_limit,
        code=code("fit_batch"),
    shell:
        "{params.run} {log:q} fit_batch {input:q} {params.plan:q} {wildcards.batch} {params.time_limit} {params.dataset:q} {output:q}"


rule fits:
    input:
        lambda wildcards: expand(
            rules.fit_batch.output, table=wildcards.table, batch=range(len(batches(wildcards.table)))
        ),
    output:
        f"{MEASURED}/fits.parquet",
    log:
        "results/logs/measured/{table}/fits.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(600, 5),
    params:
        run=launcher,
        code=code("join_fits"),
    shell:
        "{params.run} {log:q} join_fits {output:q} {input:q}"


add_figure(
    "fig7_1_rebuilt",
    Table("cells.cells", study="rebuilt"),
    "triangles.triangles",
    "Which method extrapolates better on HIGGS (curves rebuilt from rows)",
    TRIANGLES,
    "HIGGS rebuilt",
)
add_figure(
    "higgs_curves",
    Table(
        "rebuilt.beside_lcdb",
        files=("results/measured/higgs/fits.parquet", "results/lcdb/accuracy/higgs_splits.parquet"),
    ),
    "rebuilt.overlay",
    "HIGGS curves rebuilt from rows, over LCDB's",
    "The gap is the mean absolute difference over the anchors that both have.",
    "HIGGS rebuilt",
)
