"""The rules of a race, apart from where its scores come from: `race`, a search, or LCDB's records."""
