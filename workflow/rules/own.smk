from dataclasses import replace


include: "../functions/own.smk"


OWN = "Your curves"
OWN_TABLES = {f"own-{path_name(Path(path).stem)}": path for path in SETTINGS.own.rows}
if len(OWN_TABLES) < len(SETTINGS.own.rows):
    sys.exit("curvecast: Two files in own.rows have the same name. Rename one, since it names the dataset.")


rule own_sample:
    input:
        lambda wildcards: given_file("own.rows", OWN_TABLES[wildcards.table]),
    output:
        "results/measured/{table,own-[^/]+}/sample.joblib",
    log:
        "results/logs/measured/{table}/sample.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=rows_memory,
        runtime=lambda wildcards, attempt: 20 * attempt,
    params:
        run=launcher,
        label=lambda wildcards: SETTINGS.own.rows[OWN_TABLES[wildcards.table]],
        counts=split_counts("own"),
        source=lambda wildcards: stamp(OWN_TABLES[wildcards.table]),
        code=code("own_sample"),
    shell:
        "{params.run} {log:q} own_sample {input:q} {params.label:q} {output:q} {params.counts}"


rule own_curves:
    input:
        own_sources,
    output:
        "results/studies/{study,own(-[^/]+)?}/curves.parquet",
        "results/studies/{study,own(-[^/]+)?}/reference.parquet",
    log:
        "results/logs/studies/{study}/curves.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(2000, 10),
    params:
        run=launcher,
        options=json.dumps(
            {
                "measured": bool(OWN_TABLES),
                "metric": SETTINGS.own.metric,
                "k": SETTINGS.mds.k,
                "datasets": SETTINGS.datasets,
                "learners": SETTINGS.learners,
            }
        ),
        source=stamp(SETTINGS.own.curves),
        code=code("own_curves"),
    shell:
        "{params.run} {log:q} own_curves {params.options:q} {output:q} {input:q}"


ruleorder: own_curves > curves


# The figures that name no segment of LCDB's.
for name in ("fig6_2", "fig6_3", "fig6_3_established", "figA_11", "figA_12", "ranking"):
    TABLES[f"own/{name}"] = replace(TABLES[name], study="own")
    FIGURES[f"own/{name}"] = replace(FIGURES[name], category=OWN)


rule own:
    input:
        figures_in(OWN),
    localrule: True
