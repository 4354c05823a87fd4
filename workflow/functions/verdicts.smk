def claimed_study(wildcards):
    return wildcards.get("study", "thesis")


def claims_inputs(wildcards):
    study = claimed_study(wildcards)
    return forecasts(study, THESIS_METHODS) + forecasts(study.replace("thesis", "higgs_splits"), THESIS_METHODS)
