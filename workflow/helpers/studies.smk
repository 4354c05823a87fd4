# What the names of a study and of a method mean, and where their forecasts are.
from curvecast.methods.models import LAST1, MODEL_NAMES, MODELS
from curvecast.methods.table import BUILT_IN_KINDS
from curvecast.study.paths import ALL
from curvecast.study.settings.studies import VARIANTS, Study
from curvecast.study.terms import FOLDS, THESIS_METHODS

GRAIN = "+".join(axis for axis in ("learner", "dataset", "segment") if axis in SETTINGS.shard_by)


@cache
def study_named(name):
    return or_stop(Study.named, name, SETTINGS)


@cache
def method_named(study, method):
    """Its kind, and all its options."""
    spec = or_stop(study_named(study).method, method)
    return {"kind": spec.kind, "options": spec.all_options}


def method_of(wildcards):
    return method_named(wildcards.study, wildcards.method)


def field_method(wildcards):
    return or_stop(Study("fields", SETTINGS).method, wildcards.method)


def subset_of(study):
    """As JSON. HIGGS is one dataset, so the setting `datasets` does not apply to it."""
    datasets = SETTINGS.datasets if study_named(study).source in ("thesis", "one_split", "own") else []
    return json.dumps({"datasets": datasets, "learners": SETTINGS.learners})


def lcdb_means_of(wildcards):
    study = study_named(wildcards.study)
    return (
        f"results/lcdb/{study.settings.curves.metric}/{'one_split' if study.source == 'one_split' else 'means'}.parquet"
    )


def higgs_fits_of(wildcards):
    """None for the main study; ours for `rebuilt`; otherwise LCDB's."""
    study = study_named(wildcards.study)
    lcdbs = f"results/lcdb/{study.settings.curves.metric}/higgs_splits.parquet"
    return {"thesis": [], "one_split": [], "rebuilt": "results/measured/higgs/fits.parquet"}.get(study.source, lcdbs)


def network_of(fold):
    return [f"results/training/networks/fold{fold}.{suffix}" for suffix in ("onnx", "json")]


def trained_out_of_fold(wildcards):
    """What the method loads: each fold's K-means starts or network, fitted without that fold's families."""
    kind, options = method_of(wildcards).values()
    if kind == "parametric" and options["start"] == "kmeans" and options["model"] != LAST1:
        return [f"results/training/starts/{options['model']}.parquet"]
    if kind == "learned" and study_named(wildcards.study).source != "own":
        return [path for fold in range(FOLDS) for path in network_of(fold)]
    return []


def parts_of_method(wildcards):
    """The method's own code, and the shipped files that it reads. An added method may call any other."""
    kind = method_of(wildcards)["kind"]
    if kind not in BUILT_IN_KINDS:
        return ["methods", "data"]
    if kind == "learned" and not trained_out_of_fold(wildcards):
        return ["methods/learned", "data/learned"]
    return [f"methods/{kind}"]


def definition_of(model):
    """As a param, this reruns a job when its own line of methods/models.py changes, and no other."""
    return repr(MODELS.get(model))


def shards_folder(wildcards):
    return f"results/studies/{wildcards.study}/{wildcards.kind}/{wildcards.method}"


def listed_shards(wildcards):
    listing = checkpoints.shards.get(study=wildcards.study, grain=GRAIN).output.listing
    shards, folder = json.loads(Path(listing).read_text()), shards_folder(wildcards)
    return {"listing": listing, "shards": [f"{folder}/{shard}.parquet" for shard in shards]}


def owner_of_curves(study):
    """A variant shares its source's curves, unless it changes them."""
    source = study_named(study).source
    return source if study_named(study).settings.curves == SETTINGS.curves else study


def owner_of_forecasts(study, method):
    """And its source's forecasts, unless it changes the curves or the method."""
    owner = owner_of_curves(study)
    return owner if method_named(owner, method) == method_named(study, method) else study


def forecasts_of(study, methods, prefix=""):
    """Named inputs: a study's `curves`, and a file of `predictions` and one of `picks` for each method."""
    whole = "gathered/{kind}/{method}" if GRAIN else "{kind}/{method}/all/all/all"
    pattern = f"results/studies/{{study}}/{whole}.parquet"

    def files(kind):
        return [pattern.format(study=owner_of_forecasts(study, method), kind=kind, method=method) for method in methods]

    return {
        f"{prefix}curves": f"results/studies/{owner_of_curves(study)}/curves.parquet",
        f"{prefix}predictions": files("extrapolations"),
        f"{prefix}picks": files("picks"),
    }


def environment_for(study, method):
    needs_torch = method_named(study, method)["options"].get("engine") == "torch"
    return "../../envs/training.yaml" if needs_torch else "../../envs/curvecast.yaml"


def compared_models(wildcards):
    """All 16 models, each also stopped early; one change at a time for the best three; and the settings' methods."""
    ranking = json.loads(Path(checkpoints.rank_models.get().output.ranking).read_text())
    best = [model for model in ranking if model != LAST1][:3]
    changes = ("newton", "adam", "random", "fixed", "plain", "quadratic", "uniform", "clipped")
    return [
        "MMF",
        *MODEL_NAMES,
        *expand("{model}-steps7", model=list(MODELS)),
        *expand("{model}-{change}", model=best, change=changes),
        *SETTINGS.methods,
    ]
