"""The game of Shengji, from its rules up to its live tables."""
