from curvecast.study.training.recipe import ABLATIONS

EXAMPLES_CODE = (
    "study/training/examples",
    "study/training/recipe",
    *(f"methods/learned/{part}" for part in ("features", "knots", "model", "names", "scales", "trend", "uncertainty")),
    "methods/shared/hindsight",
    "methods/shared/merging",
    *SOURCE_READER,
    "methods/contract",
    *LCDB_READER,
)


rule starts:
    """A model's K-means starts, for each fold."""
    input:
        means="results/lcdb/accuracy/means.parquet",
    output:
        starts="results/training/starts/{model}.parquet",
    log:
        "results/logs/training/starts/{model}.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(800),
        runtime=per_attempt(5),
    params:
        call=study_command,
        model=lambda wildcards: definition_of(wildcards.model),
        code=depends_on(
            "study/training/starts", "methods/parametric", "methods/contract", "methods/shared", *LCDB_READER
        ),
    shell:
        "{params.call} training.starts.write_starts"
        " --means {input.means:q} --model {wildcards.model:q} --starts {output.starts:q} &> {log:q}"


rule bank:
    """LCDB's curves in all the versions that the network learns from."""
    input:
        archive=LCDB,
    output:
        bank="results/training/bank.npz",
    log:
        "results/logs/training/bank.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        code=depends_on("study/training/examples/bank", "study/training/examples/channels", *LCDB_READER),
    shell:
        "{params.call} training.examples.bank.write_bank"
        " --archive={input.archive:q} --bank {output.bank:q} &> {log:q}"


rule network:
    """Trained without the fold's families and sources. Fold 5 has none, so its network learns from all, and ships."""
    input:
        bank="results/training/bank.npz",
        sources=TRAINING_SOURCES,
    output:
        network="results/training/networks/fold{fold}.onnx",
    log:
        "results/logs/training/networks/fold{fold}.log",
    benchmark:
        "results/logs/training/networks/fold{fold}.tsv"
    conda:
        "../../envs/training.yaml"
    resources:
        mem_mb=per_attempt(2000),
        runtime=per_attempt(180),
    params:
        call=study_command,
        steps=SETTINGS.training.steps,
        code=depends_on("study/training/network", *EXAMPLES_CODE),
    shell:
        "{params.call} training.network.train.write_network"
        " --bank {input.bank:q} --sources {input.sources:q} --held-out-fold {wildcards.fold} --steps {params.steps}"
        " --network {output.network:q} &> {log:q}"


rule calibrate:
    input:
        bank="results/training/bank.npz",
        sources=TRAINING_SOURCES,
        networks=expand("results/training/networks/fold{fold}.onnx", fold=range(FOLDS)),
    output:
        calibrations=expand("results/training/networks/fold{fold}.json", fold=range(FOLDS + 1)),
    log:
        "results/logs/training/calibrate.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1600),
        runtime=per_attempt(10),
    params:
        call=study_command,
        code=depends_on("study/training/calibration", *EXAMPLES_CODE),
    shell:
        "{params.call} training.calibration.write_calibrations"
        " --bank {input.bank:q} --sources {input.sources:q} --networks {input.networks:q}"
        " --calibrations {output.calibrations:q} &> {log:q}"


rule package_data:
    """Everything learned that ships in the package. `make data` copies it into src/curvecast/data."""
    input:
        means="results/lcdb/accuracy/means.parquet",
        network=f"results/training/networks/fold{FOLDS}.onnx",
        calibration=f"results/training/networks/fold{FOLDS}.json",
        starts=expand("results/training/starts/{model}.parquet", model=list(MODELS)),
    output:
        folder=directory("results/package_data"),
    log:
        "results/logs/package_data.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        code=depends_on("study/training/shipping", *LCDB_READER),
    shell:
        "{params.call} training.shipping.write_package_data"
        " --means {input.means:q} --network {input.network:q} --calibration {input.calibration:q}"
        " --starts {input.starts:q} --folder {output.folder:q} &> {log:q}"


rule ablation:
    """A short run on the inner folds, without one ingredient of the recipe."""
    input:
        bank="results/training/bank.npz",
        sources=TRAINING_SOURCES,
        curves="results/studies/thesis/curves.parquet",
    output:
        predictions="results/training/ablation/{ingredient}/predictions.parquet",
        picks="results/training/ablation/{ingredient}/picks.parquet",
    log:
        "results/logs/training/ablation/{ingredient}.log",
    wildcard_constraints:
        ingredient=any_of(ABLATIONS),
    conda:
        "../../envs/training.yaml"
    resources:
        mem_mb=per_attempt(2000),
        runtime=per_attempt(30),
    params:
        call=study_command,
        steps=SETTINGS.training.ablation_steps,
        code=depends_on(
            "study/training/ablation", "study/training/network", "methods/learned", *EXAMPLES_CODE, *EXTRAPOLATION
        ),
    shell:
        "{params.call} training.ablation.write_forecasts"
        " --bank {input.bank:q} --sources {input.sources:q} --curves {input.curves:q}"
        " --ingredient {wildcards.ingredient}"
        " --steps {params.steps} --predictions {output.predictions:q} --picks {output.picks:q} &> {log:q}"


# The short runs, beside the thesis's methods.
use rule table as ablation_table with:
    input:
        curves="results/studies/thesis/curves.parquet",
        predictions=[
            *forecasts_of("thesis", THESIS_METHODS)["predictions"],
            *expand(rules.ablation.output.predictions, ingredient=list(ABLATIONS)),
        ],
        picks=[
            *forecasts_of("thesis", THESIS_METHODS)["picks"],
            *expand(rules.ablation.output.picks, ingredient=list(ABLATIONS)),
        ],
    output:
        table="results/tables/learned_ablation.parquet",
        csv="results/learned_ablation.csv",
        record="results/learned_ablation.json",
    log:
        "results/logs/learned_ablation.table.log",
    params:
        function="learned.tables.against_the_best",
        options=json.dumps({"draws": SETTINGS.bootstrap.draws}),
        methods=[*THESIS_METHODS, *("full_recipe" if name == "nothing" else f"without_{name}" for name in ABLATIONS)],
        settings=lambda wildcards: recorded_for(
            "thesis", THESIS_METHODS, "bootstrap", "training.ablation_steps", "fields.sources"
        ),
        code=depends_on(*SCORING, "study/learned/tables"),
