# Every figure: results/NAME.pdf, with its numbers in results/NAME.csv. Functions are in curvecast.study.
#
#   category, title, caption   for the figure and the report
#   scope                      the title's second line. Both may name {facts} that the table records in results/NAME.json
#   draw                       the function that draws the table
#   table                      the function that makes the table from a study's errors; without one, it has a rule of its own
#   options                    that function's keywords; `resampled: true` adds the setting bootstrap.draws
#   study, methods             by default the thesis's, and its three
#   own                        also built for a user's curves, as results/own/NAME.pdf

fig4_1:
  category: Thesis chapters
  title: "{learner} on {dataset}"
  scope: Three methods extrapolate its {score} from segment {segment} to target {target}
  caption: "One curve: the points seen and not seen, MMF's fit, Last's line, and MDS's neighbours and prediction."
  draw: thesis.example_figure.example
  options: {place: SVCs/3/256/1448}
fig6_1:
  category: Thesis chapters
  title: Binary error for each pair of learners, from segment 724 to target {target}
  scope: &at_target From the {score} of {learners} on the {datasets_at_target} that reach {target}
  caption: How much more often the first method picks the wrong learner than the second, and the spread over pairs.
  draw: thesis.box_figures.by_pair
  table: thesis.last_target.by_pair
  options: {segment: 724}
fig6_2:
  category: Thesis chapters
  title: Errors at target {target}, with their spread over learners or pairs
  scope: *at_target
  caption: "Top: the three methods. Bottom: the three comparisons. Means go over datasets first."
  draw: thesis.segment_figures.bands
  table: thesis.last_target.spread_by_segment
  own: true
fig6_3:
  category: Thesis chapters
  title: Which method extrapolates better, by segment and target
  caption: >-
    The main result. Each cell is a segment (down) and a target (across). Blue favours the first method, red the
    second. MMF's absolute error is left out at segment 16.
  draw: drawing.triangles.triangles
  table: grid.means.cells
  own: true
fig6_4:
  category: Thesis chapters
  title: Curves that cross before target {target}
  scope: *at_target
  caption: Two curves cross when the one that leads at the segment trails at the target.
  draw: thesis.crossings_figure.crossings
  table: thesis.crossings.crossings
fig7_1:
  category: Thesis chapters
  title: Which method extrapolates better on HIGGS (LCDB's curves)
  scope: From the {score} of {learners} (the thesis says 20) on one dataset, with targets up to {target}
  caption: Figure 6.3 for HIGGS alone. Too few other datasets have the last anchor for MDS to predict it.
  draw: drawing.triangles.triangles
  table: grid.means.cells
  study: higgs

figA_1: &boxes
  category: Thesis appendix
  title: Differences in absolute error by learner, from segment 91 to target {target}
  scope: *at_target
  caption: A box plot over datasets for each learner.
  draw: thesis.box_figures.by_learner
  table: thesis.last_target.by_dataset
  options: {segment: 91, subjects: &comparisons [MDS vs MMF, MDS vs Last, MMF vs Last]}
figA_2:
  <<: *boxes
  title: Absolute error by learner, from segment 91 to target {target}
  options: {segment: 91, subjects: &methods [MDS, MMF, Last]}
figA_3:
  <<: *boxes
  title: Differences in absolute error by learner, from segment 724 to target {target}
  options: {segment: 724, subjects: *comparisons}
figA_4:
  <<: *boxes
  title: Absolute error by learner, from segment 724 to target {target}
  options: {segment: 724, subjects: *methods}
figA_5:
  <<: *boxes
  title: Differences in absolute error by learner, from segment 2896 to target {target}
  options: {segment: 2896, subjects: *comparisons}
figA_6:
  <<: *boxes
  title: Absolute error by learner, from segment 2896 to target {target}
  options: {segment: 2896, subjects: *methods}
figA_7: &five_learners
  category: Thesis appendix
  title: Mean absolute error at target {target}, for learners 1 to 5 in the thesis's order
  scope: From the {score} on the {datasets_at_target} that reach {target}; figures A.7 to A.10 share their axes
  caption: "Top: the three methods. Bottom: the three comparisons."
  draw: thesis.segment_figures.learners
  table: thesis.last_target.by_learner
  options: {first: 0}
figA_8:
  <<: *five_learners
  title: Mean absolute error at target {target}, for learners 6 to 10 in the thesis's order
  options: {first: 5}
figA_9:
  <<: *five_learners
  title: Mean absolute error at target {target}, for learners 11 to 15 in the thesis's order
  options: {first: 10}
figA_10:
  <<: *five_learners
  title: Mean absolute error at target {target}, for learners 16 to 20 in the thesis's order
  options: {first: 15}
figA_11:
  category: Thesis appendix
  title: Errors at target {target}, with their spread over datasets
  scope: *at_target
  caption: "Figure 6.2 with the means taken in the other order: over learners or pairs first."
  draw: thesis.segment_figures.bands
  table: thesis.last_target.spread_by_segment
  options: {over_datasets: true}
  own: true
figA_12:
  category: Thesis appendix
  title: Each method's errors, by segment and target
  caption: Figure 6.3 with a row for each method. Blue is low.
  draw: drawing.triangles.triangles
  table: grid.means.cells
  options: {subjects: *methods}
  own: true

fig6_3_established:
  category: Verdicts
  title: Figure 6.3, with a dot where the sign is not established
  caption: A dot marks a cell whose 95% bootstrap interval, over dataset families, includes zero.
  draw: drawing.triangles.triangles
  table: thesis.established.established_cells
  resampled: true
  own: true
sensitivity:
  category: Verdicts
  title: The headline numbers and the verdicts under each reading
  caption: Each reading changes one setting. Bars are 95% bootstrap intervals over dataset families.
  draw: thesis.sensitivity_figure.sensitivity

fig7_1_rebuilt:
  category: HIGGS rebuilt
  title: Which method extrapolates better on HIGGS (curves rebuilt from rows)
  scope: From the {score} of {learners} on one dataset
  caption: Figure 7.1, on curves that the workflow has measured.
  draw: drawing.triangles.triangles
  table: grid.means.cells
  study: rebuilt
higgs_curves:
  category: HIGGS rebuilt
  title: HIGGS curves rebuilt from rows, over LCDB's
  scope: "{learners}, with scikit-learn's defaults"
  caption: The gap is the mean absolute difference over the anchors that both have.
  draw: thesis.rebuilt_figure.overlay

poster_tables:
  category: Poster
  title: Share of extrapolations that miss the last anchor by less than 0.1
  scope: From validation accuracy; all of LCDB is {learners} on {datasets}
  caption: The poster's tables beside ours, and the same experiment with random starts and on all of LCDB.
  draw: poster.figures.tables
poster_starts:
  category: Poster
  title: Do K-means starts fit complicated models better than random ones?
  scope: From the validation accuracy of {learners} on {datasets}
  caption: Each model with three parameters or more, by its mean loss and by its share of wins.
  draw: poster.figures.starts
poster_fit_vs_error:
  category: Poster
  title: A better fit is not always a better extrapolation
  scope: From the validation accuracy of {learners} on {datasets}
  caption: Of two fits to one segment, how often the better one extrapolates worse.
  draw: poster.figures.fit_against_error

by_learner:
  category: Follow-up studies
  title: Which method wins for which learner, and how far ahead
  caption: Absolute error, averaged over the cells with one ratio of target to segment and two anchors or more.
  draw: follow_ups.situation_figures.by_learner
  table: follow_ups.situations.by_learner
  resampled: true
models:
  category: Follow-up studies
  title: Does any model beat the thesis's MMF?
  caption: >-
    All 16 models, each also stopped early, and one change at a time for the best three. Chosen on two fifths of the
    families, shown on the rest.
  draw: follow_ups.configuration_figures.models
weights:
  category: Follow-up studies
  title: What the anchor weights and MDS's k change
  caption: Means over the cells with two anchors or more.
  draw: follow_ups.configuration_figures.changes
  table: follow_ups.configurations.settings_compared
  resampled: true
  methods: [MMF, MDS, MMF-quadratic, MMF-uniform, MDS-quadratic, MDS-uniform, MDS-k1, MDS-k2, MDS-k8, MDS-k16, MDS-k32]
difficulty:
  category: Follow-up studies
  title: The methods by the difficulty of the curve
  caption: "Left: difficulty as the change still to come, which is Last's own error. Right: as the last change seen."
  draw: follow_ups.situation_figures.difficulty
  table: follow_ups.situations.difficulty
  resampled: true
ranking:
  category: Follow-up studies
  title: Ranking all learners at once, at target {target}
  scope: *at_target
  caption: Spearman's correlation with the true order, and the accuracy lost by taking the predicted best.
  draw: follow_ups.situation_figures.ranking
  table: follow_ups.situations.ranking
  resampled: true
  own: true

learned:
  category: The learned method
  title: The learned method's errors, out of fold
  caption: On the scales of figure A.12. Each dataset is predicted by a network that has met none of its family.
  draw: drawing.triangles.triangles
  table: grid.means.cells
  methods: &versions [Learned, Learned-curve-only]
  options: {subjects: *versions}
learned_vs:
  category: The learned method
  title: The learned method against the thesis's three, out of fold
  caption: Each cell is a segment (down) and a target (across). Blue favours the first method, red the second.
  draw: drawing.triangles.triangles
  table: grid.means.cells
  methods: [Learned, MDS, MMF, Last]
  options: {subjects: [Learned vs MDS, Learned vs MMF, Learned vs Last]}
learned_summary:
  category: The learned method
  title: The learned method, by what it is shown
  caption: The same networks throughout. Means over all cells.
  draw: learned.figures.ratios
  table: learned.tables.against_the_best
  resampled: true
  methods: [MDS, MMF, Last, Learned, Learned-no-name, Learned-rivals-only, Learned-name-only, Learned-curve-only]
learned_one_split:
  category: The learned method
  title: The learned method on curves from a single split
  caption: Every method sees one split, and is scored against it. Means over all cells.
  draw: learned.figures.ratios
  table: learned.tables.against_the_best
  resampled: true
  study: one_split
  methods: [MDS, MMF, Last, Learned, Learned-curve-only]
learned_calibration:
  category: The learned method
  title: Do the learned method's intervals hold?
  caption: Each fold's intervals were calibrated on the other folds' families.
  draw: learned.figures.calibration
  table: learned.tables.coverage
  resampled: true
  methods: *versions
  options: {methods: *versions}
learned_ablation:
  category: The learned method
  title: Short runs, each without one ingredient
  scope: From the {score} of {learners} on two of the five folds of datasets
  caption: >-
    Single networks, trained briefly on three folds and tested on an inner fold. Their errors are above the full
    method's.
  draw: learned.figures.ratios

fields:
  category: Other fields
  title: Extrapolating real curves from other fields
  scope: From {sources} sources, each forecast by a network that has not met it
  caption: Each curve is cut at 1/2 to 1/64 of its largest size, and that size is forecast. Further left is better.
  draw: fields.figures.by_field
