"""Extrapolate learning curves, with intervals that hold."""

__version__ = "0.1.0"
