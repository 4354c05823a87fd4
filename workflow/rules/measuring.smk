from hashlib import sha256
from urllib.parse import unquote, urlparse

from curvecast.names import anchors_up_to
from curvecast.sources.measuring.plan import all_fits, pack

MEASURED = "results/measured/{table}"
HIGGS_IS_REMOTE = urlparse(SETTINGS.higgs.source).scheme in ("http", "https")
# Named by its address, so that another address is another download.
HIGGS_DOWNLOAD = f"resources/higgs/{sha256(SETTINGS.higgs.source.encode()).hexdigest()[:8]}/{Path(urlparse(SETTINGS.higgs.source).path).name}"


rule fetch_higgs:
    localrule: True
    output:
        HIGGS_DOWNLOAD,
    log:
        "results/logs/fetch_higgs.log",
    conda:
        ENVIRONMENT
    params:
        url=SETTINGS.higgs.source,
    shell:
        RUN + "download {params.url:q} {output:q}"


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
        code=code("higgs_rows"),
    shell:
        RUN + "higgs_rows {input:q} {output:q}"


def measuring(table):
    return SETTINGS.higgs if table == "higgs" else SETTINGS.own


def split_counts(table):
    return [measuring(table).outer_seeds, measuring(table).inner_seeds, measuring(table).max_anchor]


rule higgs_sample:
    """Split the rows once, and keep only those that some fit needs."""
    input:
        rules.higgs_rows.output,
    output:
        "results/measured/higgs/sample.joblib",
    log:
        "results/logs/measured/higgs/sample.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(4000, 20),
    params:
        counts=split_counts("higgs"),
        code=code("higgs_sample"),
    shell:
        RUN + "higgs_sample {input:q} {output:q} {params.counts}"


def plan(table):
    outer, inner, largest = split_counts(table)
    return {"learners": SETTINGS.learners or list(LEARNERS), "sizes": anchors_up_to(largest), "outer_seeds": outer, "inner_seeds": inner}


@cache
def batches(table):
    return pack(all_fits(**plan(table)))


def batch_minutes(wildcards, attempt):
    """Four times the estimate, for slower nodes. A job that is cut off keeps its fits, so a retry has less to do."""
    limit = measuring(wildcards.table).time_limit
    return attempt * (10 + int(sum(min(4 * fit.cost, limit) for fit in batches(wildcards.table)[int(wildcards.batch)]) / 60))


def batch_memory(wildcards, attempt):
    largest = max(fit.size for fit in batches(wildcards.table)[int(wildcards.batch)])
    return attempt * (800 + largest // 80)  # a forest of extra trees grows by about 10 kB for each row


rule fit_batch:
    """Fits go into a journal beside the sample as they end. It is no output, so a rerun or a larger plan keeps them."""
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
        plan=lambda wildcards: json.dumps(plan(wildcards.table)),
        dataset=lambda wildcards: unquote(wildcards.table.removeprefix("own-")),
        time_limit=lambda wildcards: measuring(wildcards.table).time_limit,
        code=code("fit_batch"),
    shell:
        RUN + "fit_batch {input:q} {params.plan:q} {wildcards.batch} {params.time_limit} {params.dataset:q} {output:q}"


rule fits:
    input:
        lambda wildcards: expand(rules.fit_batch.output, table=wildcards.table, batch=range(len(batches(wildcards.table)))),
    output:
        f"{MEASURED}/fits.parquet",
    log:
        "results/logs/measured/{table}/fits.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(600, 5),
    params:
        code=code("join_fits"),
    shell:
        RUN + "join_fits {output:q} {input:q}"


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
    Table("rebuilt.beside_lcdb", files=("results/measured/higgs/fits.parquet", "results/lcdb/accuracy/higgs_splits.parquet")),
    "rebuilt.overlay",
    "HIGGS curves rebuilt from rows, over LCDB's",
    "The gap is the mean absolute difference over the anchors that both have.",
    "HIGGS rebuilt",
)
