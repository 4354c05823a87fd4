"""Curves from rows: train learners on growing samples, as LCDB does."""
