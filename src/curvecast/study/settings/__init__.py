"""Typed settings. The Snakefile reads them, so they import only what Snakemake brings."""
