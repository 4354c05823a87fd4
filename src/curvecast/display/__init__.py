"""Sentences and plots: shared by Python and the command line."""
