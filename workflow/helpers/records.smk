# The settings that a result records as its own. As a param, they also rerun its table when they change.
from curvecast.study.settings.record import settings_record

OF_SOURCE = {
    "thesis": ["curves", "datasets"],
    "one_split": ["curves", "datasets"],
    "rebuilt": ["curves", "higgs"],
    "own": ["own", "datasets", "mds.k"],
}
OF_METHOD = {"MDS": ["mds"], "MMF": ["mmf"], "Learned": ["training.steps", "fields.sources"]}


def recorded(*keys, settings=SETTINGS):
    return json.dumps(settings_record(settings, keys))


def recorded_for(study, methods, *more):
    """Those behind these methods' errors in a study."""
    keys = ["learners", "ties", *OF_SOURCE.get(study_named(study).source, ["curves"]), *more]
    keys += [key for name in OF_METHOD if any(method.startswith(name) for method in methods) for key in OF_METHOD[name]]
    keys += [f"methods.{method}" for method in methods]
    return recorded(*keys, settings=study_named(study).settings)
