"""Users' files and tables: cells → header and columns → numbers → curves."""
