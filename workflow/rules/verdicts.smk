from snakemake import __version__ as snakemake_version


include: "../functions/verdicts.smk"


VERDICTS = "Verdicts"
READINGS = {"as_published": "thesis", **{variant: f"thesis-{variant}" for variant in VARIANTS}}
CLAIMS = {
    study: "results/claims.csv" if study == "thesis" else f"results/studies/{study}/claims.csv"
    for study in READINGS.values()
}
PAGES = {"claims": "Which of the thesis's claims hold", "poster_findings": "Which of the poster's findings hold"}

add_figure(
    "fig6_3_established",
    Table("headline.established_cells", DRAWS),
    "triangles.triangles",
    "Figure 6.3, with a dot where the sign is not established",
    f"{TRIANGLES} A dot marks a cell whose 95% bootstrap interval, over dataset families, includes zero.",
    VERDICTS,
)
for study in READINGS.values():
    TABLES[f"studies/{study}/headline"] = Table("headline.headline", DRAWS, study)
add_figure(
    "sensitivity",
    Table(
        "headline.sensitivity",
        {"readings": list(READINGS)},
        files=tuple(path for study in CLAIMS for path in (f"results/studies/{study}/headline.csv", CLAIMS[study])),
    ),
    "sensitivity.sensitivity",
    "The headline numbers and the verdicts under each reading",
    "Each reading changes one setting. Bars are 95% bootstrap intervals over dataset families.",
    VERDICTS,
)


rule claims:
    input:
        claims_inputs,
    output:
        "results/claims.csv",
    log:
        "results/logs/claims.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(1600, 5),
    params:
        run=launcher,
        ties=lambda wildcards: study_named(claimed_study(wildcards)).settings.ties,
        draws=SETTINGS.bootstrap.draws,
        code=code("claims"),
    shell:
        "{params.run} {log:q} claims {params.ties} {params.draws} {output:q} {input:q}"


use rule claims as variant_claims with:
    output:
        "results/studies/{study,thesis-[^/]+}/claims.csv",
    log:
        "results/logs/studies/{study}/claims.log",


rule claims_page:
    input:
        "results/{page}.csv",
    output:
        report(
            "results/{page}.html",
            category=VERDICTS,
            labels=lambda wildcards: {"Figure": wildcards.page, "Shows": PAGES[wildcards.page]},
        ),
    log:
        "results/logs/{page}.page.log",
    wildcard_constraints:
        page=any_of(PAGES),
    conda:
        ENVIRONMENT
    resources:
        **needs(400, 2),
    params:
        run=launcher,
        title=lambda wildcards: PAGES[wildcards.page],
        code=code("claims_page"),
    shell:
        "{params.run} {log:q} claims_page {params.title:q} {input:q} {output:q}"


rule provenance:
    input:
        LCDB,
        LIBRARY / "data" / "dataset_families.csv",
    output:
        report("results/provenance.html", category="Provenance", labels={"Page": "Settings, versions and checksums"}),
    log:
        "results/logs/provenance.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(400, 2),
    params:
        run=launcher,
        settings=SETTINGS.model_dump_json(),
        versions=json.dumps({"curvecast": curvecast.__version__, "snakemake": snakemake_version}),
        code=code("provenance"),
    shell:
        "{params.run} {log:q} provenance {params.settings:q} {params.versions:q} {output:q} {input:q}"
