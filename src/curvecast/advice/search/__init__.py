"""A grid search that races its candidates."""
