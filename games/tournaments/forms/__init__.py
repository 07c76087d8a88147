"""The forms of tournaments, and the reading of a pasted list."""
