"""A file for each source. Its `load` takes the pinned files, and returns the columns of ../tables.py."""
