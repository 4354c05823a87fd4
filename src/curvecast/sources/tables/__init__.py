"""Users' files: cells → header and columns → numbers → curves."""
