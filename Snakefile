configfile: "config/config.yaml"


include: "workflow/Snakefile"


rule all:
    default_target: True
    localrule: True
    input:
        rules.thesis.input,
