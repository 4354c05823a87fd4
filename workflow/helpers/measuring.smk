# Which fits are made on a table of rows, and what each batch of them needs.
from urllib.parse import unquote, urlparse

from curvecast.exceptions import unknown
from curvecast.lcdb_learners import LEARNERS
from curvecast.measuring.fits import all_fits
from curvecast.study.paths import path_name
from curvecast.study.sources.batches import pack
from curvecast.study.terms import anchors_up_to

OWN_TABLES = {f"own-{path_name(Path(path).stem)}": path for path in SETTINGS.own.rows}
if len(OWN_TABLES) < len(SETTINGS.own.rows):
    sys.exit("curvecast: Two files in own.rows have the same name. Rename one, since it names the dataset.")


def measuring_settings(table):
    return SETTINGS.higgs if table == "higgs" else SETTINGS.own


def plan_of(table):
    for name in set(SETTINGS.learners) - set(LEARNERS):
        sys.exit(f"curvecast: {unknown('learner', name, LEARNERS)}")
    settings = measuring_settings(table)
    return {
        "learners": SETTINGS.learners or list(LEARNERS),
        "sizes": anchors_up_to(settings.max_anchor),
        "outer_seeds": settings.outer_seeds,
        "inner_seeds": settings.inner_seeds,
    }


@cache
def batches_of(table):
    return pack(all_fits(**plan_of(table)))


def batch_minutes(wildcards, attempt):
    """Four times the estimate, for slower nodes. A job that is cut off keeps its fits, so a retry has less to do."""
    limit = measuring_settings(wildcards.table).time_limit
    seconds = sum(min(4 * fit.cost, limit) for fit in batches_of(wildcards.table)[int(wildcards.batch)])
    return attempt * (10 + int(seconds / 60))


def batch_memory(wildcards, attempt):
    largest = max(fit.size for fit in batches_of(wildcards.table)[int(wildcards.batch)])
    return attempt * (800 + largest // 80)  # a forest of extra trees grows by about 10 kB for each row


def own_curves_file(wildcards):
    if bool(SETTINGS.own.curves) == bool(OWN_TABLES) and not REPORTING:
        sys.exit("curvecast: A study of your own needs one of the settings own.curves and own.rows.")
    return existing_file("own.curves", SETTINGS.own.curves) if SETTINGS.own.curves else []
