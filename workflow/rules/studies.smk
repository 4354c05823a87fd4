import csv


include: "../functions/studies.smk"


STUDY = "results/studies/{study}"
SHARD = "{method}/{learner}/{dataset}/{segment}"
AXES = ("learner", "dataset", "segment")


rule curves:
    input:
        curve_sources,
    output:
        curves=f"{STUDY}/curves.parquet",
        reference=f"{STUDY}/reference.parquet",
    log:
        "results/logs/studies/{study}/curves.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(1500, 5),
    params:
        run=launcher,
        options=curve_options,
        code=code("curves"),
    shell:
        "{params.run} {log:q} curves {params.options:q} {output:q} {input:q}"


# Compile MDS's and MMF's kernels while LCDB is being read.
rule compile:
    output:
        touch("results/cache/compiled"),
    log:
        "results/logs/compile.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(800, 5),
    params:
        run=launcher,
    shell:
        "{params.run} {log:q} compile"


# Each of learner, dataset and segment may be `all`.
rule extrapolate:
    input:
        curves=rules.curves.output.curves,
        reference=rules.curves.output.reference,
        compiled=lambda wildcards: ancient(rules.compile.output[0]) if wildcards.method in ("MDS", "MMF") else [],
        trained=trained_for,
    output:
        predictions=f"{STUDY}/extrapolations/{SHARD}.parquet",
        picks=f"{STUDY}/picks/{SHARD}.parquet",
    log:
        f"results/logs/studies/{{study}}/extrapolations/{SHARD}.log",
    priority: lambda wildcards: int(kind_of(wildcards) != "last")  # the long jobs first
    conda:
        ENVIRONMENT
    threads: lambda wildcards: half_the_cores(wildcards) if wildcards.dataset == ALL else 1
    resources:
        **needs(1200, 5),
    params:
        run=launcher,
        spec=lambda wildcards: method_json(wildcards.study, wildcards.method),
        code=lambda wildcards: code("extrapolate", f"methods.{kind_of(wildcards)}"),
    shell:
        "{params.run} {log:q} extrapolate {input.curves:q} {input.reference:q} {params.spec:q} "
        "{wildcards.learner:q} {wildcards.dataset:q} {wildcards.segment:q} {output:q} {input.trained:q}"


checkpoint shards:
    input:
        rules.curves.output.curves,
    output:
        f"{STUDY}/shards/{{grain}}.csv",
    log:
        "results/logs/studies/{study}/shards/{grain}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(600, 5),
    params:
        run=launcher,
        code=code("shards"),
    shell:
        "{params.run} {log:q} shards {input:q} {wildcards.grain:q} {output:q}"


GRAIN = "+".join(axis for axis in AXES if axis in SETTINGS.shard_by)


rule gather:
    input:
        unpack(shard_files),
    output:
        f"{STUDY}/gathered/{{kind,extrapolations|picks}}/{{method}}.parquet",
    log:
        "results/logs/studies/{study}/gathered/{kind}/{method}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(2000, 20),
    params:
        run=launcher,
        # The shards' names would not fit on a command line.
        folder=shard_folder,
        listing=f"{STUDY}/shards/{GRAIN}.csv",  # until the checkpoint has run, a dry run has no input to name
        code=code("gather"),
    shell:
        "{params.run} {log:q} gather {params.listing:q} {params.folder:q} {output:q}"
