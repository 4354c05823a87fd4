"""Typed settings. Light to import, because the Snakefile reads them on every run."""
