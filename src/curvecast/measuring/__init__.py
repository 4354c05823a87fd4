"""Curves from rows: train learners on growing samples."""
