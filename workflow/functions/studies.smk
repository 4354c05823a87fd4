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


@cache
def method_spec(study, method):
    return or_stop(study_named(study).method, method)


@cache
def method_json(study, method):
    return method_spec(study, method).model_dump_json()


def kind_of(wildcards):
    return method_spec(wildcards.study, wildcards.method).kind


def trained_for(wildcards):
    """What the method loads: each fold's K-means starts or network, fitted without that fold's families."""
    spec = method_spec(wildcards.study, wildcards.method)
    if spec.kind == "parametric" and spec.start == "kmeans" and spec.model != LAST1:
        return [f"results/training/starts/{spec.model}.csv"]
    if spec.kind == "learned" and study_named(wildcards.study).source != "own":
        return expand("results/training/networks/fold{fold}.{suffix}", fold=range(FOLDS), suffix=["onnx", "json"])
    return []


def shard_folder(wildcards):
    return f"results/studies/{wildcards.study}/{wildcards.kind}/{wildcards.method}"


def shard_files(wildcards):
    listing = checkpoints.shards.get(study=wildcards.study, grain=GRAIN).output[0]
    with open(listing) as file:
        shards = [row["shard"] for row in csv.DictReader(file)]
    folder = shard_folder(wildcards)
    return {"listing": listing, "shards": [f"{folder}/{shard}.parquet" for shard in shards]}


def forecasts(study, methods):
    """A study's curves, then each method's predictions and picks in one file each."""
    path = "gathered/{kind}/{method}" if GRAIN else "{kind}/{method}/all/all/all"
    files = [path.format(kind=kind, method=method) for method in methods for kind in ("extrapolations", "picks")]
    return [f"results/studies/{study}/{name}.parquet" for name in ["curves", *files]]
