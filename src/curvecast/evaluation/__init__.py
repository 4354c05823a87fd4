"""From forecasts to tidy tables: errors, means, intervals and verdicts."""
