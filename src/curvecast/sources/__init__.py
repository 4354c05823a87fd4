"""Each source gives curves: LCDB, users' tables, and learners trained on rows."""
