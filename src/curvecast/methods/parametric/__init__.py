"""Formulas fitted to each curve, and the engine that fits them."""
