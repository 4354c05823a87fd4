"""Real curves from other fields. A source is a line in catalogue.py, a loader, and its files' checksums in pins/."""
