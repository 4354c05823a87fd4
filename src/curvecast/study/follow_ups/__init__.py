"""The thesis's five open questions."""
