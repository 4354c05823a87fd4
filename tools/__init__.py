"""Writers of the files that are derived from others. `make generated` runs them, and a test keeps them in step."""
