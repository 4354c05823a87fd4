"""Where a study's curves come from: LCDB, HIGGS, and a user's own files."""
