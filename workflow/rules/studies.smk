import csv

STUDY = "results/studies/{study}"
SHARD = "{method}/{learner}/{dataset}/{segment}"
AXES = ("learner", "dataset", "segment")


def curve_sources(wildcards):
    study = study_named(wildcards.study)
    lcdb = f"results/lcdb/{study.settings.curves.metric}"
    fits = {"thesis": [], "rebuilt": ["results/measured/higgs/fits.parquet"]}
    return [f"{lcdb}/means.parquet", *fits.get(study.source, [f"{lcdb}/higgs_splits.parquet"])]


def curve_options(wildcards):
    study = study_named(wildcards.study)
    narrowed = {"learners": SETTINGS.learners, "datasets": SETTINGS.datasets if study.source == "thesis" else []}
    draws = {"draws": SETTINGS.bootstrap.higgs_draws} if study.source == "higgs_splits" else {}
    return json.dumps({"source": study.source, **study.settings.curves.model_dump(), **narrowed, **draws})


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
        options=curve_options,
        code=code("curves"),
    shell:
        RUN + "curves {params.options:q} {output:q} {input:q}"


rule compile:
    """Compile the thesis's kernels once, while LCDB is being read, and not in every job that needs them."""
    output:
        touch("results/cache/compiled"),
    log:
        "results/logs/compile.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(800, 5),
    shell:
        RUN + "compile"


@cache
def method_spec(study, method):
    return or_stop(study_named(study).method, method)


@cache
def method_json(study, method):
    return method_spec(study, method).model_dump_json()


def is_compiled(wildcards):
    return method_spec(wildcards.study, wildcards.method).kind in ("mds", "parametric")


def trained_for(wildcards):
    """What the method loads: each fold's K-means starts or network, fitted without that fold's families."""
    spec = method_spec(wildcards.study, wildcards.method)
    if spec.kind == "parametric" and spec.start == "kmeans" and spec.model != LAST1:
        return [f"results/training/starts/{spec.model}.csv"]
    if spec.kind == "learned" and study_named(wildcards.study).source != "own":
        return expand("results/training/networks/fold{fold}.{suffix}", fold=range(FOLDS), suffix=["onnx", "json"])
    return []


rule extrapolate:
    """Each of learner, dataset and segment may be `all`."""
    input:
        curves=rules.curves.output.curves,
        reference=rules.curves.output.reference,
        compiled=lambda wildcards: ancient(rules.compile.output[0]) if is_compiled(wildcards) else [],
        trained=trained_for,
    output:
        predictions=f"{STUDY}/extrapolations/{SHARD}.parquet",
        picks=f"{STUDY}/picks/{SHARD}.parquet",
    log:
        f"results/logs/studies/{{study}}/extrapolations/{SHARD}.log",
    threads: lambda wildcards: half_the_cores(wildcards) if wildcards.dataset == ALL else 1
    conda:
        ENVIRONMENT
    resources:
        **needs(1200, 5),
    params:
        spec=lambda wildcards: method_json(wildcards.study, wildcards.method),
        code=lambda wildcards: code("extrapolate", f"methods.{method_spec(wildcards.study, wildcards.method).kind}"),
    shell:
        RUN + "extrapolate {input.curves:q} {input.reference:q} {params.spec:q} "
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
        code=code("shards"),
    shell:
        RUN + "shards {input:q} {wildcards.grain:q} {output:q}"


GRAIN = "+".join(axis for axis in AXES if axis in SETTINGS.shard_by)


def shard_files(wildcards):
    listing = checkpoints.shards.get(study=wildcards.study, grain=GRAIN).output[0]
    with open(listing) as file:
        shards = [row["shard"] for row in csv.DictReader(file)]
    folder = f"results/studies/{wildcards.study}/{wildcards.kind}/{wildcards.method}"
    return {"listing": listing, "shards": [f"{folder}/{shard}.parquet" for shard in shards]}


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
        # The shards' names would not fit on a command line.
        folder=lambda wildcards, input: Path(input.shards[0]).parents[2],
        code=code("gather"),
    shell:
        RUN + "gather {input.listing:q} {params.folder:q} {output:q}"


def forecasts(study, methods):
    """A study's curves, then each method's predictions and picks in one file each."""
    path = "gathered/{kind}/{method}" if GRAIN else "{kind}/{method}/all/all/all"
    files = [path.format(kind=kind, method=method) for method in methods for kind in ("extrapolations", "picks")]
    return [f"results/studies/{study}/{name}.parquet" for name in ["curves", *files]]
