EXTRAPOLATION = (
    "study/grid/extrapolation",
    "study/grid/shards",
    "study/sources/families",
    "study/sources/subset",
    "methods/contract",
    "methods/shared",
)


rule compile:
    """Compile MDS's and MMF's kernels while LCDB is being read."""
    output:
        touch("results/cache/compiled"),
    log:
        "results/logs/compile.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(800),
        runtime=per_attempt(5),
    params:
        call=study_command,
    shell:
        "{params.call} grid.kernels.compile_mds_and_mmf" " &> {log:q}"


rule extrapolate:
    """One method on some of a study's segments. Each of learner, dataset and segment may be `all`."""
    input:
        curves=lambda wildcards: f"results/studies/{owner_of_curves(wildcards.study)}/curves.parquet",
        reference=lambda wildcards: f"results/studies/{owner_of_curves(wildcards.study)}/reference.parquet",
        trained=trained_out_of_fold,
        compiled=lambda wildcards: ancient("results/cache/compiled") if wildcards.method in ("MDS", "MMF") else [],
    output:
        predictions="results/studies/{study}/extrapolations/{method}/{learner}/{dataset}/{segment}.parquet",
        picks="results/studies/{study}/picks/{method}/{learner}/{dataset}/{segment}.parquet",
    log:
        "results/logs/studies/{study}/extrapolations/{method}/{learner}/{dataset}/{segment}.log",
    priority: lambda wildcards: 0 if wildcards.method == "Last" else 1  # the long jobs first
    conda:
        lambda wildcards: environment_for(wildcards.study, wildcards.method)
    threads: lambda wildcards: half_the_cores(wildcards) if wildcards.dataset == ALL else 1
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(5),
    params:
        call=study_command,
        kind=lambda wildcards: method_of(wildcards)["kind"],
        options=lambda wildcards: json.dumps(method_of(wildcards)["options"]),
        model=lambda wildcards: definition_of(method_of(wildcards)["options"].get("model")),
        code=lambda wildcards: depends_on(*EXTRAPOLATION, *parts_of_method(wildcards)),
    shell:
        "{params.call} grid.extrapolation.write_forecasts"
        " --curves {input.curves:q} --reference {input.reference:q} --kind {params.kind}"
        " --options {params.options:q} --trained {input.trained:q} --learner={wildcards.learner:q}"
        " --dataset={wildcards.dataset:q} --segment={wildcards.segment:q} --predictions {output.predictions:q}"
        " --picks {output.picks:q} &> {log:q}"


checkpoint shards:
    """Which extrapolation jobs there are under the setting shard_by."""
    input:
        curves=lambda wildcards: f"results/studies/{owner_of_curves(wildcards.study)}/curves.parquet",
    output:
        listing="results/studies/{study}/shards/{grain}.json",
    log:
        "results/logs/studies/{study}/shards/{grain}.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        axes=lambda wildcards: wildcards.grain.split("+"),
        code=depends_on("study/grid/shards"),
    shell:
        "{params.call} grid.shards.write_listing"
        " --curves {input.curves:q} --axes {params.axes:q} --listing {output.listing:q} &> {log:q}"


rule gather:
    """Join a method's shards. Their names would not fit on a command line, so the job reads the listing."""
    input:
        unpack(listed_shards),
    output:
        gathered="results/studies/{study}/gathered/{kind,extrapolations|picks}/{method}.parquet",
    log:
        "results/logs/studies/{study}/gathered/{kind}/{method}.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(2000),
        runtime=per_attempt(20),
    params:
        call=study_command,
        listing=f"results/studies/{{study}}/shards/{GRAIN}.json",  # until the checkpoint has run, a dry run has no input to name
        folder=shards_folder,
        code=depends_on("study/grid/shards"),
    shell:
        "{params.call} grid.shards.gather"
        " --listing {params.listing:q} --folder {params.folder:q} --gathered {output.gathered:q} &> {log:q}"
