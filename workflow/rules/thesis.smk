

include: "../functions/thesis.smk"


THESIS, APPENDIX = "Thesis chapters", "Thesis appendix"
THESIS_EXAMPLE = "SVCs/3/256/1448"
TRIANGLES = "Each cell is a segment (down) and a target (across). Blue favours the first method, red the second."


FIGURES["fig4_1"] = example_figure(THESIS_EXAMPLE)
add_figure(
    "fig6_1",
    Table("last_target.by_pair", {"segment": 724}),
    "boxes.by_pair",
    "Binary error for each pair of learners, from segment 724 to the largest target",
    "How much more often the first method picks the wrong learner than the second, and the spread over pairs.",
    THESIS,
)
add_figure(
    "fig6_2",
    Table("last_target.spread_by_segment"),
    "by_segment.bands",
    "Errors at the largest target, with their spread over learners or pairs",
    "Top: the three methods. Bottom: the three comparisons. Means go over datasets first.",
    THESIS,
)
add_figure(
    "fig6_3",
    Table("cells.cells"),
    "triangles.triangles",
    "Which method extrapolates better, by segment and target",
    f"The main result. {TRIANGLES} MMF's absolute error is left out at segment 16.",
    THESIS,
)
add_figure(
    "fig6_4",
    Table("crossings.crossings"),
    "crossings.crossings",
    "Curves that cross before the largest target",
    "Two curves cross when the one that leads at the segment trails at the target.",
    THESIS,
)
add_figure(
    "fig7_1",
    Table("cells.cells", study="higgs"),
    "triangles.triangles",
    "Which method extrapolates better on HIGGS (LCDB's curves)",
    f"{TRIANGLES} Too few other datasets have the last anchor for MDS to predict it.",
    THESIS,
)
for place, segment in enumerate((91, 724, 2896)):
    for number, subjects, what in ((1, COMPARISONS, "Differences in absolute"), (2, THESIS_METHODS, "Absolute")):
        add_figure(
            f"figA_{2 * place + number}",
            Table("last_target.by_dataset", {"segment": segment, "subjects": subjects}),
            "boxes.by_learner",
            f"{what} error by learner, from segment {segment} to the largest target",
            "A box plot over datasets for each learner.",
            APPENDIX,
        )
for place in range(4):
    add_figure(
        f"figA_{7 + place}",
        Table("last_target.by_learner", {"first": 5 * place}),
        "by_segment.learners",
        f"Mean absolute error at the largest target, learners {5 * place + 1} to {5 * place + 5}",
        "Top: the three methods. Bottom: the three comparisons.",
        APPENDIX,
    )
add_figure(
    "figA_11",
    Table("last_target.spread_by_segment", {"over_datasets": True}),
    "by_segment.bands",
    "Errors at the largest target, with their spread over datasets",
    "Figure 6.2 with the means taken in the other order: over learners or pairs first.",
    APPENDIX,
)
add_figure(
    "figA_12",
    Table("cells.cells", {"subjects": THESIS_METHODS}),
    "triangles.triangles",
    "Each method's errors, by segment and target",
    "Figure 6.3 with a row for each method. Darker is worse.",
    APPENDIX,
)
for source in SOURCES:
    TABLES[f"studies/{source}/scores"] = Table(
        "cells.scores", study=source, methods=(*THESIS_METHODS, *SETTINGS.methods)
    )


# The thesis's 18 figures.
rule figures:
    input:
        expand("results/{name}.pdf", name=list(FIGURES)),
    localrule: True
