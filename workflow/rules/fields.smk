from curvecast.methods.table import added_kinds
from curvecast.study.sources.fields.catalogue import SOURCES, TEST_ONLY

SOURCE_READER = ("study/sources/fields", "reading/known_metrics", "reading/repeats", "reading/words")
TRAINING_SOURCES = [
    f"results/fields/{name}.parquet" for name in SETTINGS.fields.sources if SOURCES[name].fold != TEST_ONLY
]
FIELD_METHODS = ["Learned", *THESIS_METHODS, "pow3", *added_kinds(), *SETTINGS.methods]
FIELD_SCORING = ("study/fields", "study/sources/fields", "advice", "wording", "reading", "methods")


rule field_source:
    """A source's files, checked, as one table."""
    output:
        runs="results/fields/{source}.parquet",
    log:
        "results/logs/fields/{source}.log",
    wildcard_constraints:
        source=any_of(SOURCES),
    localrule: True  # compute nodes often have no network
    conda:
        "../../envs/curvecast.yaml"
    params:
        call=study_command,
        mirror=lambda wildcards, threads: SETTINGS.fields.mirror or "",  # by taking `threads`, it reruns nothing
        code=depends_on(*SOURCE_READER),
    shell:
        "{params.call} sources.fields.tables.write_source"
        " --source {wildcards.source} --mirror {params.mirror:q} --cache resources/fields --runs {output.runs:q}"
        " &> {log:q}"


rule field_forecasts:
    """One method on one source, in each view."""
    input:
        runs="results/fields/{source}.parquet",
        trained=lambda wildcards: (
            network_of(SOURCES[wildcards.source].fold) if field_method(wildcards).kind == "learned" else []
        ),
    output:
        forecasts="results/fields/forecasts/{method}/{source}.parquet",
    log:
        "results/logs/fields/forecasts/{method}/{source}.log",
    wildcard_constraints:
        source=any_of(SOURCES),
    conda:
        lambda wildcards: environment_for("thesis", wildcards.method)
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(10),
    params:
        call=study_command,
        kind=lambda wildcards: field_method(wildcards).kind,
        options=lambda wildcards: json.dumps(field_method(wildcards).all_options),
        code=depends_on(*FIELD_SCORING, "data/lcdb_curves", "data/starts"),
    shell:
        "{params.call} fields.forecasts.write_forecasts"
        " --runs {input.runs:q} --kind {params.kind} --options {params.options:q} --trained {input.trained:q}"
        " --forecasts {output.forecasts:q} &> {log:q}"


rule fields_table:
    input:
        forecasts=expand(rules.field_forecasts.output.forecasts, method=FIELD_METHODS, source=SETTINGS.fields.sources),
    output:
        table="results/tables/fields.parquet",
        csv="results/fields.csv",
        record="results/fields.json",
    log:
        "results/logs/fields.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(5),
    params:
        call=study_command,
        draws=SETTINGS.bootstrap.draws,
        settings=lambda wildcards: recorded("mds", "mmf", "methods", "bootstrap", *OF_METHOD["Learned"]),
        code=depends_on("study/fields/tables", "study/results", "study/sources/fields/catalogue"),
    shell:
        "{params.call} fields.tables.write_table"
        " --forecasts {input.forecasts:q} --draws {params.draws} --table {output.table:q} --csv {output.csv:q}"
        " --record {output.record:q} --settings {params.settings:q} &> {log:q}"


rule published_tests:
    """Google's and Lin's own protocols, with the network that ships."""
    input:
        google="results/fields/google_rnsl.parquet",
        lin="results/fields/lin_finetune.parquet",
        trained=network_of(TEST_ONLY),
    output:
        table="results/tables/fields_published.parquet",
        csv="results/fields_published.csv",
        record="results/fields_published.json",
    log:
        "results/logs/fields_published.table.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(1200),
        runtime=per_attempt(5),
    params:
        call=study_command,
        settings=lambda wildcards: recorded(*OF_METHOD["Learned"]),
        code=depends_on(*FIELD_SCORING, "study/results"),
    shell:
        "{params.call} fields.published.write_tests"
        " --google {input.google:q} --lin {input.lin:q} --trained {input.trained:q} --table {output.table:q}"
        " --csv {output.csv:q} --record {output.record:q} --settings {params.settings:q} &> {log:q}"
