"""Answers in words and numbers, as the terminal, Python and the report all give them."""
