def model_configurations():
    with open(checkpoints.best_models.get().output[0]) as file:
        best = [row["method"] for row in csv.DictReader(file) if row["method"] != LAST1][:3]
    early = [f"{model}-steps7" for model in MODEL_NAMES if model != LAST1]
    return [
        "MMF",
        *MODEL_NAMES,
        *early,
        *(f"{model}-{word}" for model in best for word in ONE_AT_A_TIME),
        *SETTINGS.methods,
    ]
