"""Kim's poster: its fits, its tables and its findings."""
