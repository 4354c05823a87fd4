"""MDS: follow the most similar curves of other datasets."""
