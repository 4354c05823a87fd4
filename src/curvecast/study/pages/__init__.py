"""Self-contained HTML pages: the verdicts, and the paper."""
