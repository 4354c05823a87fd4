checkpoint rank_models:
    """The best three get further configurations."""
    input:
        **forecasts_of("thesis", MODEL_NAMES),
    output:
        ranking="results/training/ranked_models.json",
    log:
        "results/logs/training/ranked_models.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(5),
    params:
        call=study_command,
        methods=MODEL_NAMES,
        code=depends_on(*SCORING, "study/follow_ups/configurations"),
    shell:
        "{params.call} follow_ups.configurations.write_ranking"
        " --curves {input.curves:q} --methods {params.methods:q} --predictions {input.predictions:q}"
        " --picks {input.picks:q} --ranking {output.ranking:q} &> {log:q}"


# All models and configurations, beside the thesis's MMF.
use rule table as models_table with:
    input:
        curves="results/studies/thesis/curves.parquet",
        predictions=lambda wildcards: forecasts_of("thesis", compared_models(wildcards))["predictions"],
        picks=lambda wildcards: forecasts_of("thesis", compared_models(wildcards))["picks"],
        ranking="results/training/ranked_models.json",
    output:
        table="results/tables/models.parquet",
        csv="results/models.csv",
        record="results/models.json",
    log:
        "results/logs/models.table.log",
    params:
        function="follow_ups.configurations.models",
        options=json.dumps({"draws": SETTINGS.bootstrap.draws}),
        methods=compared_models,
        settings=lambda wildcards: recorded_for("thesis", ["MMF", *SETTINGS.methods], "bootstrap"),
        code=depends_on(*SCORING, "study/follow_ups/configurations"),
