"""Users' files and tables. `reader.py` lists the steps."""
