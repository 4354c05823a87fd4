"""A tidy table in, a matplotlib figure out."""
