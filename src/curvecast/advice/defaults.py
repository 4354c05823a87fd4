"""Defaults that the functions and the command line share. Light to import, so that `--help` is quick."""

DEFAULT_LEVEL = 0.9
EVEN_ODDS = 0.5  # the default assurance
BACKTESTED = ("learned", "last", "mds", "mmf", "ilog2", "pow3")
MEASURED_LEARNERS = ("LogR", "rFor", "GrBo", "KNei")
REPEATS = 5
TIME_LIMIT = 3600.0  # seconds for one fit
RISK = 0.03  # a race drops a learner once its chance of winning clearly is below this
