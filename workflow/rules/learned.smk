from curvecast.training.recipe import ABLATIONS

LEARNED = "The learned method"
TRAINING_ENVIRONMENT = str(WORKFLOW.parent / "envs" / "training.yaml")
NETWORK = "results/training/networks/fold{fold}"
VERSIONS = ("Learned", "Learned-curve-only")


rule bank:
    input:
        LCDB,
    output:
        "results/training/bank.npz",
    log:
        "results/logs/training/bank.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(1600, 5),
    params:
        run=launcher,
        code=code("bank"),
    shell:
        "{params.run} {log:q} bank {input:q} {output:q}"


# Trained without the fold's families. Fold 5 has none, so its network learns from all, and ships.
rule network:
    input:
        rules.bank.output,
    output:
        f"{NETWORK}.onnx",
    log:
        "results/logs/training/networks/fold{fold}.log",
    benchmark:
        "results/logs/training/networks/fold{fold}.tsv"
    conda:
        TRAINING_ENVIRONMENT
    resources:
        **needs(2000, 180),
    params:
        run=launcher,
        recipe=json.dumps({"steps": SETTINGS.training.steps}),
        code=code("network"),
    shell:
        "{params.run} {log:q} network {input:q} {wildcards.fold} {params.recipe:q} {output:q}"


rule calibrate:
    input:
        rules.bank.output,
        expand(rules.network.output, fold=range(FOLDS)),
    output:
        expand(f"{NETWORK}.json", fold=range(FOLDS + 1)),
    log:
        "results/logs/training/calibrate.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(1600, 10),
    params:
        run=launcher,
        code=code("calibrate"),
    shell:
        "{params.run} {log:q} calibrate {input:q} {output:q}"


# Everything learned that ships in the package. `make data` copies it into src/curvecast/data.
rule package_data:
    input:
        "results/lcdb/accuracy/means.parquet",
        expand(f"{NETWORK}.{{suffix}}", fold=FOLDS, suffix=["onnx", "json"]),
        expand(rules.starts.output, model=[model for model in MODEL_NAMES if model != LAST1]),
    output:
        directory("results/package_data"),
    log:
        "results/logs/package_data.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(600, 5),
    params:
        run=launcher,
        code=code("package_data"),
    shell:
        "{params.run} {log:q} package_data {output:q} {input:q}"


rule ablation:
    input:
        rules.bank.output,
        "results/studies/thesis/curves.parquet",
    output:
        "results/training/ablation/{ingredient}/predictions.parquet",
        "results/training/ablation/{ingredient}/picks.parquet",
    log:
        "results/logs/training/ablation/{ingredient}.log",
    wildcard_constraints:
        ingredient=any_of(ABLATIONS),
    conda:
        TRAINING_ENVIRONMENT
    resources:
        **needs(2000, 30),
    params:
        run=launcher,
        steps=SETTINGS.training.ablation_steps,
        code=code("ablation"),
    shell:
        "{params.run} {log:q} ablation {input:q} {wildcards.ingredient} {params.steps} {output:q}"


add_figure(
    "learned",
    Table("cells.cells", {"subjects": VERSIONS}, methods=VERSIONS),
    "triangles.triangles",
    "The learned method's errors, out of fold",
    "On the scales of figure A.12. Each dataset is predicted by a network that has met none of its family.",
    LEARNED,
)
add_figure(
    "learned_vs",
    Table(
        "cells.cells",
        {"subjects": [f"Learned vs {method}" for method in THESIS_METHODS]},
        methods=("Learned", *THESIS_METHODS),
    ),
    "triangles.triangles",
    "The learned method against the thesis's three, out of fold",
    TRIANGLES,
    LEARNED,
)
add_figure(
    "learned_summary",
    Table(
        "learned.against_the_best",
        DRAWS,
        methods=(
            *THESIS_METHODS,
            "Learned",
            "Learned-no-name",
            "Learned-rivals-only",
            "Learned-name-only",
            "Learned-curve-only",
        ),
    ),
    "learned.ratios",
    "The learned method, by what it is shown",
    "The same networks throughout. Means over all cells.",
    LEARNED,
)
add_figure(
    "learned_calibration",
    Table("learned.coverage", {**DRAWS, "methods": VERSIONS}, methods=VERSIONS),
    "learned.calibration",
    "Do the learned method's intervals hold?",
    "Each fold's intervals were calibrated on the other folds' families.",
    LEARNED,
)
add_figure(
    "learned_ablation",
    Table(
        "learned.against_the_best",
        DRAWS,
        more={
            "full_recipe" if name == "nothing" else f"without_{name}": expand(rules.ablation.output, ingredient=name)
            for name in ABLATIONS
        },
    ),
    "learned.ratios",
    "Short runs, each without one ingredient",
    "Single networks, trained briefly on three folds and tested on an inner fold. Their errors are above the full method's.",
    LEARNED,
)


rule learned:
    input:
        figures_in(LEARNED),
    localrule: True
