"""Model formulas, optimisers and starts. Nothing here knows of datasets."""
