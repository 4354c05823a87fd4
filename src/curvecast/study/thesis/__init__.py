"""Kielhöfer's thesis: its tables, its figures and its claims."""
