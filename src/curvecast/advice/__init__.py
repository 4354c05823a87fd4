"""Answers to questions about one's own curves."""
