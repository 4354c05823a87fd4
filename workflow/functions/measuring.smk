def measuring(table):
    return SETTINGS.higgs if table == "higgs" else SETTINGS.own


def split_counts(table):
    return [measuring(table).outer_seeds, measuring(table).inner_seeds, measuring(table).max_anchor]


def plan(table):
    outer, inner, largest = split_counts(table)
    for name in set(SETTINGS.learners) - set(LEARNERS):
        sys.exit(f"curvecast: {unknown('learner', name, LEARNERS)}")
    return {
        "learners": SETTINGS.learners or list(LEARNERS),
        "sizes": anchors_up_to(largest),
        "outer_seeds": outer,
        "inner_seeds": inner,
    }


@cache
def batches(table):
    return pack(all_fits(**plan(table)))


def batch_minutes(wildcards, attempt):
    """Four times the estimate, for slower nodes. A job that is cut off keeps its fits, so a retry has less to do."""
    limit = measuring(wildcards.table).time_limit
    return attempt * (
        10 + int(sum(min(4 * fit.cost, limit) for fit in batches(wildcards.table)[int(wildcards.batch)]) / 60)
    )


def batch_memory(wildcards, attempt):
    largest = max(fit.size for fit in batches(wildcards.table)[int(wildcards.batch)])
    return attempt * (800 + largest // 80)  # a forest of extra trees grows by about 10 kB for each row
