rule verdicts_page:
    input:
        table="results/tables/{name}.parquet",
        record="results/{name}.json",
        csv=for_report("results/{name}.csv"),
    output:
        page=for_report("results/{name}.html"),
    log:
        "results/logs/{name}.page.log",
    wildcard_constraints:
        name=any_of(VERDICT_PAGES),
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(400),
        runtime=per_attempt(2),
    params:
        call=study_command,
        title=lambda wildcards: VERDICT_PAGES[wildcards.name],
        code=depends_on("study/pages", "study/results"),
    shell:
        "{params.call} pages.rendering.write_verdicts"
        " --title {params.title:q} --table {input.table:q} --record {input.record:q} --page {output.page:q}"
        " &> {log:q}"


rule paper:
    """The thesis's part; and the poster's and the open questions', where they are built or asked for."""
    input:
        tables=lambda wildcards: expand("results/tables/{name}.parquet", name=in_the_paper()),
        records=lambda wildcards: expand("results/{name}.json", name=in_the_paper()),
        pictures=lambda wildcards: [f"results/{name}.png" for name in in_the_paper() if name in FIGURES],
    output:
        page="results/reproduction.html",
    log:
        "results/logs/reproduction.log",
    conda:
        "../../envs/curvecast.yaml"
    resources:
        mem_mb=per_attempt(600),
        runtime=per_attempt(5),
    params:
        call=study_command,
        code=depends_on("study/pages", "study/results"),
    shell:
        "{params.call} pages.paper.write_paper"
        " --tables {input.tables:q} --records {input.records:q} --pictures {input.pictures:q}"
        " --page {output.page:q} &> {log:q}"
