"""The default method: a small network that gives quantiles."""
