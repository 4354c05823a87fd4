

include: "../functions/fitting.smk"


POSTER, FOLLOW_UPS = "Poster", "Follow-up studies"
POSTER_FITS = "results/poster/{scope}/{model}.parquet"
ON_LCDB = tuple(expand(POSTER_FITS, scope="lcdb", model=["log2", "pow4"]))
ON_POSTER = tuple(expand(POSTER_FITS, scope="poster", model=["log2", "pow4"]))
ONE_AT_A_TIME = ("newton", "adam", "random", "fixed", "plain", "quadratic", "uniform", "clipped")
OTHER_WEIGHTS = [f"{method}-{weights}" for method in ("MMF", "MDS") for weights in ("quadratic", "uniform")]


rule starts:
    input:
        "results/lcdb/accuracy/means.parquet",
    output:
        "results/training/starts/{model}.csv",
    log:
        "results/logs/training/starts/{model}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(800, 5),
    params:
        run=launcher,
        code=code("starts"),
    shell:
        "{params.run} {log:q} starts {input:q} {wildcards.model:q} {output:q}"


rule poster_fits:
    input:
        "results/lcdb/accuracy/means.parquet",
    output:
        POSTER_FITS,
    log:
        "results/logs/poster/{scope}/{model}.log",
    wildcard_constraints:
        scope="poster|lcdb",
        model="log2|pow4",
    conda:
        ENVIRONMENT
    threads: half_the_cores
    resources:
        **needs(1000, 15),
    params:
        run=launcher,
        code=code("poster"),
    shell:
        "{params.run} {log:q} poster {input:q} {wildcards.scope} {wildcards.model} {output:q}"


RANKED_MODELS = Table("configurations.ranked_for_choosing", methods=MODEL_NAMES)


checkpoint best_models:
    input:
        table_inputs(RANKED_MODELS),
    output:
        "results/training/ranked_models.csv",
    log:
        "results/logs/training/ranked_models.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(1200, 5),
    params:
        run=launcher,
        request=table_request(RANKED_MODELS),
        code=code("table", "evaluation.configurations"),
    shell:
        "{params.run} {log:q} table {params.request:q} {output:q} {input:q}"


TABLES["poster_findings"] = Table("poster.findings", DRAWS, files=ON_LCDB)
add_figure(
    "poster_tables",
    Table("poster.tables", files=ON_POSTER + ON_LCDB),
    "poster.tables",
    "Share of extrapolations that miss the last anchor by less than 0.1",
    "The poster's tables beside ours, and the same experiment with random starts and on all of LCDB.",
    POSTER,
)
add_figure(
    "poster_starts",
    Table("poster.fit_quality", files=ON_LCDB),
    "poster.fit_quality",
    "Fit quality by start, on all of LCDB",
    "A line further up and to the left means better fits. log2 is linear, so every way of fitting it agrees.",
    POSTER,
)
add_figure(
    "poster_fit_vs_error",
    Table("poster.fit_against_error", files=ON_LCDB),
    "poster.fit_against_error",
    "Fit quality against extrapolation error, on all of LCDB",
    "Levenberg–Marquardt from K-means starts.",
    POSTER,
)
add_figure(
    "by_learner",
    Table("situations.by_learner", DRAWS),
    "situations.by_learner",
    "Which method wins for which learner, and how far ahead",
    "Absolute error, averaged over the cells with one ratio of target to segment and two anchors or more.",
    FOLLOW_UPS,
)
add_figure(
    "models",
    Table("configurations.models", DRAWS, methods=model_configurations),
    "configurations.models",
    "Does any model beat the thesis's MMF?",
    "All 16 models, each also stopped early, and one change at a time for the best three. Chosen on two fifths of the families, shown on the rest.",
    FOLLOW_UPS,
)
add_figure(
    "weights",
    Table(
        "configurations.settings_compared",
        DRAWS,
        methods=("MMF", "MDS", *OTHER_WEIGHTS, *(f"MDS-k{k}" for k in (1, 2, 8, 16, 32))),
    ),
    "configurations.changes",
    "What the anchor weights and MDS's k change",
    "Means over the cells with two anchors or more.",
    FOLLOW_UPS,
)
add_figure(
    "difficulty",
    Table("situations.difficulty", DRAWS),
    "situations.difficulty",
    "The methods by the difficulty of the curve",
    "Left: difficulty as the change still to come, which is Last's own error. Right: as the last change seen.",
    FOLLOW_UPS,
)
add_figure(
    "ranking",
    Table("situations.ranking", DRAWS),
    "situations.ranking",
    "Ranking all learners at once, at the largest target",
    "Spearman's correlation with the true order, and the accuracy lost by taking the predicted best.",
    FOLLOW_UPS,
)


rule poster:
    input:
        figures_in(POSTER),
        "results/poster_findings.html",
    localrule: True


rule follow_ups:
    input:
        figures_in(FOLLOW_UPS),
    localrule: True
